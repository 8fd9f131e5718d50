import { addTo, remembering } from '../collections.js'
import { findCrawler } from '../crawlers/registry.js'
import { listSome } from '../diagnostics/text.js'
import { type CrawlerRules, read } from '../protocol/parse.js'
import { genericPaths } from '../protocol/pattern.js'
import type { Diff } from './diff.js'
import { effectiveRules } from './rules.js'

export interface Change {
  verb: 'loses' | 'gains' | 'added' | 'removed'
  text: string
  note?: string
  /** The text is our words, and not a URL or a line. */
  isWholeSite?: boolean
}

/** What changes for some crawlers, or for the file as a whole where there are none. */
export interface Section {
  userAgents: string[]
  changes: Change[]
}

/** The two files that were compared. */
export interface Texts {
  before: string
  after: string
}

export const UNNAMED = 'Any unnamed crawler'

/** A diff for people: crawlers with the same changes stand together, and the widest loss comes first. */
export function describeDiff({ verdicts, directives }: Diff, texts: Texts): Section[] {
  const byAgent = new Map<string | undefined, Change[]>()
  for (const { userAgent, url, allowed } of verdicts)
    addTo(byAgent, userAgent, { verb: allowed ? 'gains' : 'loses', text: url })
  for (const { userAgent, change, text } of directives) addTo(byAgent, userAgent, { verb: change, text })

  const withWholeSite = wholeSiteFinder(texts)
  const sections = new Map<string, Section>()
  for (const [userAgent, found] of byAgent) {
    const changes = (userAgent ? withWholeSite(userAgent, found) : found).sort((a, b) => rankOf(a) - rankOf(b))
    const key = JSON.stringify([userAgent === undefined, changes])
    const section = sections.get(key) ?? { userAgents: [], changes }
    sections.set(key, section)
    if (userAgent) section.userAgents.push(userAgent === '*' ? UNNAMED : userAgent)
  }
  for (const { userAgents } of sections.values()) userAgents.sort((a, b) => rankOfName(a) - rankOfName(b))
  return [...sections.values()].sort(
    (a, b) => rankOf(a.changes[0]) - rankOf(b.changes[0]) || rankOfName(a.userAgents[0]) - rankOfName(b.userAgents[0]),
  )
}

/** Widest first: the whole site, then losses by how deep in the site they are, then all else. */
function rankOf(change: Change | undefined): number {
  if (change?.verb !== 'loses') return Number.MAX_SAFE_INTEGER
  if (change.isWholeSite) return change.note ? -1 : -2
  return change.text.split('/').filter(Boolean).length
}

/** Long lists of names are cut short, so those that matter most to a site come first. */
function rankOfName(name = ''): number {
  const crawler = findCrawler(name)
  return [name === UNNAMED, crawler?.token === 'Googlebot', crawler?.purpose === 'search', true].indexOf(true)
}

/** Gives a function that says so where a crawler's losses are only examples of losing everything. */
function wholeSiteFinder({ before, after }: Texts): (userAgent: string, changes: Change[]) => Change[] {
  const [was, is] = [read(before), read(after)]
  const openIn = remembering(openPatterns)
  return (userAgent, changes) => {
    const obeyed = is.obeyedBy(userAgent)
    if (!changes.some(({ verb }) => verb === 'loses') || !blocksByDefault(obeyed)) return changes
    const open = openIn(obeyed)
    const whole: Change = { verb: 'loses', text: 'the whole site', isWholeSite: true }
    if (open.length === 0) return [whole, ...changes.filter(({ verb }) => verb !== 'loses')]
    if (blocksByDefault(was.obeyedBy(userAgent))) return changes
    return [{ ...whole, note: `except ${listSome(open)}` }, ...changes]
  }
}

const blocksAllOf = (obeyed: CrawlerRules, pattern: string): boolean =>
  genericPaths(pattern).every((path) => obeyed.decide(path)?.type === 'disallow')

/** Whether a URL is blocked unless an `Allow` names it. */
const blocksByDefault = (obeyed: CrawlerRules): boolean => blocksAllOf(obeyed, '/')

const openPatterns = (obeyed: CrawlerRules): string[] =>
  [...effectiveRules(obeyed).values()]
    .filter(({ type, pattern }) => type === 'allow' && !blocksAllOf(obeyed, pattern))
    .map(({ pattern }) => pattern)

export const isSame = ({ verdicts, directives, exact }: Diff): boolean =>
  exact && verdicts.length + directives.length === 0
