import { keyPath } from '../config/values.js'
import { expand } from '../crawlers/registry.js'
import { type Diagnostic, finding } from '../diagnostics/diagnostic.js'
import { listSome, quote } from '../diagnostics/text.js'
import { MAIN_ENGINES } from '../protocol/agents.js'
import { indexingMatcher, isNoindexOfSite } from '../protocol/indexing.js'
import type { EnvironmentFile } from './file.js'
import { keepsOutOfSearch } from './indexing.js'

const MUST_STAY_OUT = [...new Set(['*', ...MAIN_ENGINES, ...expand('@search')])]

/** A closed environment may open a path or let link previews in, but not show its home page to search engines. */
export function openEnvironment({ environment, reading, placeOfLine }: EnvironmentFile, home: string): Diagnostic[] {
  if (environment.access !== 'closed') return []
  const admitted = [...new Set(['/', home])].flatMap((url) =>
    MUST_STAY_OUT.map((name) => ({ name, url, ...reading.match(name, url) })).filter(({ allowed }) => allowed),
  )
  const [first] = admitted
  if (!first) return []
  const names = admitted.filter(({ url }) => url === first.url).map(({ name }) => name)
  const who = names.includes('*') ? 'every crawler' : listSome(names)
  const origin = first.rule && placeOfLine(first.rule.line, first.name)
  return [
    finding(
      'environment-open',
      `lets ${who} crawl ${quote(first.url)}, though the access of ${quote(environment.name)} is 'closed'.`,
      `Remove ${origin ? 'this allow' : 'inherit: false from its groups'}. To let search engines crawl it without listing it, set access: 'noindex' instead.`,
      { path: origin ?? keyPath('environments', environment.name) },
    ),
  ]
}

export function noindexedHome({ environment: { access, indexing } }: EnvironmentFile, home: string): Diagnostic[] {
  if (access !== 'public') return []
  const isForSearch = (userAgent = '*'): boolean => MUST_STAY_OUT.some((name) => name.toLowerCase() === userAgent)
  const hiding = indexing.filter((each) => !each.host && keepsOutOfSearch(each))
  const [rule] = indexingMatcher(hiding.filter(({ userAgent }) => isForSearch(userAgent)))(home)
  if (!rule) return []
  return [
    finding(
      'search-noindexed',
      `marks the home page ${isNoindexOfSite(rule) ? 'noindex' : 'as expired'}, so it will drop out of search results, with every page that ${quote(rule.pattern)} matches.`,
      'If this site is public, list only the paths to hide. Previews are closed by their environment, without a noindex.',
      { path: rule.path },
    ),
  ]
}
