import { closest } from '../diagnostics/suggest.js'
import { quote } from '../diagnostics/text.js'
import { crawlersOfProduct } from './products.js'
import { type CrawlerName, crawlers, findCrawler, isSearchEngine, SELECTORS } from './registry.js'

/** Names in widely copied files, which only look like a slip for one in the registry. */
const LOOKALIKES = ['awario', 'npbot', 'pinterest', 'spbot', 'webzip']

/** Companies that people name in place of their crawler. */
const BY_OPERATOR = new Map<string, CrawlerName>([
  ['anthropic', 'ClaudeBot'],
  ['bytedance', 'Bytespider'],
  ['cohere', 'cohere-training-data-crawler'],
  ['commoncrawl', 'CCBot'],
  ['huawei', 'PanguBot'],
  ['laion', 'LAIONDownloader'],
  ['mistralai', 'MistralAI-Training'],
  ['openai', 'GPTBot'],
])

/** The crawler or selector that an unknown name was probably meant to be. */
export function probablyMeant(name: string): string | undefined {
  const lower = name.toLowerCase()
  // "SemrushBot-SA" is a sibling of a known crawler, not a slip.
  if (findCrawler(name) || findCrawler(name.replace(/-\w{2,3}$/, '')) || LOOKALIKES.includes(lower)) return undefined
  const selector = SELECTORS.find((known) => known === `@${lower}`)
  if (selector || name.length < 5) return selector
  return misspelt(lower) ?? shortened(lower)
}

const TOKENS = crawlers.map(({ token }) => token)

function misspelt(name: string): string | undefined {
  const near = closest(name, TOKENS, name.length < 10 ? 1 : 2)
  if (near || name.length < 7 || name.length >= 10) return near
  // Short names differ by little, above all before "bot": "Linkbot" is no slip for "LinerBot".
  const isDistinctive = name.replace(/bot$/, '').length >= 6
  const alike = TOKENS.filter(
    (token) => token[0]?.toLowerCase() === name[0] && (isDistinctive || consonantsOf(token) === consonantsOf(name)),
  )
  return closest(name, alike, 2)
}

const consonantsOf = (name: string): string => [...new Set(name.toLowerCase().replace(/[aeiou]/g, ''))].sort().join('')

/** A name without its ending, or the operator's in place of the crawler's. */
function shortened(name: string): string | undefined {
  return (
    (findCrawler(`${name}bot`) ?? findCrawler(`${name}-User`))?.token ?? BY_OPERATOR.get(name.replace(/[ _-]/g, ''))
  )
}

/** Whether a name is another way to call a crawler, as "OpenAI" and "Terra Cotta" are, and no typing mistake. */
export const isOtherNameFor = (name: string, token: string): boolean =>
  shortened(name.toLowerCase()) === token || findCrawler(name.replace(/[ _-]/g, ''))?.token === token

/** For a list of crawlers outside robots.txt: what is wrong with a name that no crawler may answer to. */
export function doubtAbout(name: string): { message: string; hint: string } | undefined {
  const ofProduct = crawlersOfProduct(name)
  const meant = ofProduct ?? [probablyMeant(name) ?? []].flat()
  if (meant.length === 0) return undefined
  const caution = meant.some(isSearchEngine) ? ' Take care: the rule then holds for its search results too.' : ''
  return {
    message: `${quote(name)} is ${ofProduct ? 'a product, and no crawler has that name' : 'not a known crawler'}.`,
    hint: `Did you mean ${meant.map(quote).join(', ')}?${caution}`,
  }
}
