// The rules of the robots meta tag and of X-Robots-Tag:
// https://developers.google.com/search/docs/crawling-indexing/robots-meta-tag
import { addTo } from '../collections.js'
import { coversHost } from './hosts.js'
import { PatternIndex } from './pattern-index.js'

/** What some URLs tell crawlers about indexing. A noindex is one kind. */
export interface IndexingRule {
  /** Written as for `Disallow`. One that names no query is matched without the URL's query. */
  pattern: string
  /** The patterns that this rule leaves out, matched in the same way. It is never an empty list. */
  except?: string[]
  /** As they are sent, such as `noindex` or `max-snippet:50`. */
  directives: string[]
  /** In lower case. Without one, the rule is for every crawler. */
  userAgent?: string
  /** Limits the rule to `shop.example` or `*.shop.example`. */
  host?: string
  exceptHosts?: string[]
  /** Its place in the config. */
  path?: string
}

export type Instruction = Pick<IndexingRule, 'directives' | 'userAgent'>

/** The values that are words, and zero. Of two for one key, the stricter comes first. */
const WORDS = ['0', 'none', 'standard', 'large', 'disallow', 'disallowextended']

export const isNoindex = ({ directives }: Instruction): boolean => directives.includes('noindex')

/** A noindex that is for one host only hides a copy of the site. */
export const isNoindexOfSite = (rule: IndexingRule): boolean => isNoindex(rule) && !rule.host

export const keyOf = (directive: string): string => directive.split(':', 1)[0] ?? ''

/** Of two values for one key, the lower is the stricter. */
function leniencyOf(directive: string): number {
  const key = keyOf(directive)
  const value = directive.slice(key.length + 1).trim()
  if (key === 'unavailable_after') return Date.parse(value)
  return value === '-1' ? Number.POSITIVE_INFINITY : Number(value) || WORDS.indexOf(value)
}

/** Whether `directives` already say `directive`, or something stricter. */
export const implies = (directives: readonly string[], directive: string): boolean =>
  directives.some(
    (held) => held === directive || (keyOf(held) === keyOf(directive) && leniencyOf(held) <= leniencyOf(directive)),
  )

/** What rules add up to: first for every crawler, then what each named one is told besides. */
export function addUp(rules: readonly Instruction[]): Instruction[] {
  const byAgent = new Map<string | undefined, string[]>([[undefined, []]])
  for (const { userAgent, directives } of rules) for (const each of directives) addTo(byAgent, userAgent, each)
  const general = byAgent.get(undefined) ?? []
  const parts = [...byAgent].map(([userAgent, all]) => {
    let directives: string[] = []
    for (const each of all)
      if (!implies(directives, each) && !(userAgent && implies(general, each)))
        directives = [...directives.filter((held) => keyOf(held) !== keyOf(each)), each]
    return { userAgent, directives }
  })
  return parts.filter(({ directives }) => directives.length > 0)
}

/** An `X-Robots-Tag` for rules, with the site's `own` kept. A crawler's name covers all that follows it. */
export function headerValue(rules: readonly Instruction[], own?: string | null): string {
  const parts = addUp(rules)
  const general = parts.find(({ userAgent }) => !userAgent)?.directives ?? []
  const named = parts
    .filter(({ userAgent }) => userAgent)
    .map(({ userAgent, directives }) => `${userAgent}: ${directives.join(', ')}`)
  return [...general, ...(own ? [own] : []), ...named].join(', ')
}

/** Several `X-Robots-Tag` headers as one, in which no crawler's name covers a rule that was for all. */
export function joinedTags(headers: readonly unknown[]): string {
  const parts = headers.flatMap((header) => String(header).split(/,\s*(?=(?!max-|ai-|unavailable_after)[\w.-]+\s*:)/i))
  const isNamed = (part: string): boolean => CRAWLER_NAME.test(part.toLowerCase())
  return [...parts.filter((part) => part && !isNamed(part)), ...parts.filter(isNamed)].join(', ')
}

const CRAWLER_NAME = /^\s*(?!max-|ai-|unavailable_after)([\w.-]+)\s*:/

/** Reads an `X-Robots-Tag`, or the content of a meta tag. */
export function readInstructions(value: string): Instruction[] {
  let userAgent: string | undefined
  // The comma after a date's weekday doesn't end the rule.
  return value
    .toLowerCase()
    .replace(/(unavailable_after:)\s*[a-z]+,/g, '$1')
    .split(',')
    .flatMap((part) => {
      const name = CRAWLER_NAME.exec(part)
      userAgent = name?.[1] ?? userAgent
      const text = part.slice(name?.[0].length).trim()
      const words = text.includes(':') ? [text.replace(/^((?:max|ai)-[\w-]+): */, '$1:')] : text.split(/[\s;]+/)
      const directives = words.flatMap((word) => (word === 'none' ? ['noindex', 'nofollow'] : word || []))
      return directives.length > 0 ? { userAgent, directives } : []
    })
}

/** Whether rules already give every crawler all that `wanted` does. */
export const satisfies = (rules: readonly Instruction[], wanted: Instruction): boolean =>
  wanted.directives.every((directive) =>
    rules.some(
      ({ userAgent, directives }) => (!userAgent || userAgent === wanted.userAgent) && implies(directives, directive),
    ),
  )

export function isForHost({ host: only, exceptHosts }: IndexingRule, host = ''): boolean {
  return (!only || coversHost(only, host)) && !exceptHosts?.some((pattern) => coversHost(pattern, host))
}

const allButPattern = ({ directives, userAgent, host, exceptHosts, except }: IndexingRule): string =>
  `${directives} ${userAgent} ${host} ${exceptHosts} ${except?.join(' ')}`

/** Rules that differ only in their patterns, together. */
export function groupByKind(rules: readonly IndexingRule[]): [IndexingRule, ...IndexingRule[]][] {
  const kinds = new Map<string, IndexingRule[]>()
  for (const rule of rules) addTo(kinds, allButPattern(rule), rule)
  return [...kinds.values()] as [IndexingRule, ...IndexingRule[]][]
}

/** The same text for rules that say the same, wherever they stand in the config. */
export const signatureOf = (rules: readonly IndexingRule[]): string =>
  [...new Set(rules.map((rule) => `${rule.pattern} ${allButPattern(rule)}`))].sort().join('\n')

/** Whether a pattern is meant for a URL's query, as `/search?` is, and one with `sort=` after a star. */
export const namesQuery = (pattern: string): boolean => /\?|^[^*]*\*.*[=&]/.test(pattern)

/**
 * A path that ends in `$` holds with or without a final slash, so it stands for two patterns. The home page has one
 * form, and a slash right after a star is all that such a pattern names.
 */
export const finalSlashForms = (pattern: string): string[] =>
  /[^*/]\/?\$$/.test(pattern) && !namesQuery(pattern)
    ? ['$', '/$'].map((end) => pattern.replace(/\/?\$$/, end))
    : [pattern]

/** Gives a function that finds an item whose pattern matches one of some URLs: of several, the longest. */
function urlMatcher<Item extends { pattern: string }>(items: readonly Item[]): (urls: string[]) => Item | undefined {
  const [forPaths, forQueries] = [new PatternIndex<Item>(), new PatternIndex<Item>()]
  for (const item of items)
    for (const form of finalSlashForms(item.pattern))
      (namesQuery(form) ? forQueries : forPaths).add(form, item, form.length)
  return (urls) => {
    for (const url of urls) {
      const query = url.indexOf('?')
      const found = forQueries.find(url) ?? forPaths.find(query < 0 ? url : url.slice(0, query))
      if (found) return found
    }
    return undefined
  }
}

/**
 * Gives a function that finds the rules for an encoded path and query, on any host: one of each kind. This is what a
 * rule means, and every channel must agree with it. A built page has one tag for all of its URLs, so given those as a
 * list, a rule holds if it matches one of them and leaves out none.
 */
export function indexingMatcher(rules: readonly IndexingRule[]): (url: string | string[]) => IndexingRule[] {
  const kinds = groupByKind(rules).map((kind) => ({
    find: urlMatcher(kind),
    findException: kind[0].except && urlMatcher(kind[0].except.map((pattern) => ({ pattern }))),
  }))
  return (url) => {
    const urls = typeof url === 'string' ? [url] : url
    return kinds
      .map(({ find, findException }) => (findException?.(urls) ? undefined : find(urls)))
      .filter((rule) => rule !== undefined)
  }
}
