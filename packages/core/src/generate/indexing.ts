import type { Environment } from '../config/validate.js'
import { findCrawler } from '../crawlers/registry.js'
import { pathOf, webUrl } from '../protocol/encoding.js'
import {
  addUp,
  type IndexingRule,
  type Instruction,
  implies,
  indexingMatcher,
  isForHost,
  isNoindex,
} from '../protocol/indexing.js'

/** A noindex, or an `unavailable_after` that has passed. */
export const keepsOutOfSearch = (instruction: Instruction): boolean =>
  isNoindex(instruction) || implies(instruction.directives, `unavailable_after: ${new Date().toISOString()}`)

/** Gives a function that finds the indexing rules that a crawler gets at a URL or path, or at a built page with `otherUrls` too. */
export function indexingFinder({
  indexing,
}: Pick<Environment, 'indexing'>): (token: string, url: string, otherUrls?: string[]) => IndexingRule[] {
  const rulesAt = indexingMatcher(indexing)
  return (token, url, otherUrls = []) => {
    const host = webUrl(url)?.hostname.replace(/\.$/, '')
    return rulesAt([url, ...otherUrls].map(pathOf))
      .filter((rule) => isForHost(rule, host))
      .filter(heededBy(token))
  }
}

export function heededBy(token: string): (rule: Instruction) => boolean {
  // Googlebot-News heeds a rule for Googlebot. Applebot follows only its robots.txt.
  const crawler = findCrawler(token)
  const family = crawler?.fallback.filter((other) => other !== 'Googlebot' || crawler.token.startsWith('Google')) ?? []
  const names = [token, ...family].map((name) => name.toLowerCase())
  return ({ userAgent }) => !userAgent || names.includes(userAgent)
}

/** What one crawler's rules add up to, such as `['noindex', 'max-snippet:50']`. */
export const directivesFor = (rules: IndexingRule[]): string[] =>
  addUp(rules.map(({ directives }) => ({ directives })))[0]?.directives ?? []
