import { closest } from '../diagnostics/suggest.js'
import { crawlers, findCrawler, SELECTORS } from './registry.js'

const TOKENS = crawlers.filter(({ purpose }) => purpose !== 'other').map(({ token }) => token)

/** The crawler or selector that an unknown name was probably meant to be. */
export function probablyMeant(name: string): string | undefined {
  // "SemrushBot-SA" is a sibling of a known crawler, not a slip.
  if (findCrawler(name) || findCrawler(name.replace(/-\w{2,3}$/, ''))) return undefined
  const lower = name.toLowerCase()
  const selector = SELECTORS.find((known) => known === `@${lower}`)
  if (selector || name.length < 5) return selector
  // Short names differ by little: "BadBot" is no slip for "DotBot".
  const misspelt = closest(name, TOKENS, name.length < 10 ? 1 : 2)
  const short = findCrawler(`${name}bot`) ?? findCrawler(`${name}-User`)
  return (
    misspelt ??
    (
      short ??
      crawlers.findLast(({ operator, purpose }) => purpose === 'ai-training' && operator.toLowerCase() === lower)
    )?.token
  )
}
