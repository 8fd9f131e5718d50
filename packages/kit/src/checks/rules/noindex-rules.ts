import type { Environment } from '@robotsmith/core/config'
import type { Diagnostic } from '@robotsmith/core/diagnostics'
import { keepsOutOfSearch } from '@robotsmith/core/generate'
import { examplePath, type IndexingRule, indexingMatcher, isForHost } from '@robotsmith/core/protocol'
import { addFinding, type CheckedSite, unreadable } from '../site.js'
import { openServer, REQUESTS_AT_ONCE } from '../sources/server.js'
import { missingNoindex } from './home.js'

const MOST_RULES = 500

/** Asks for one URL of each noindex rule. A URL that has no page shows nothing, and the home page has its own check. */
export async function unsentNoindexRules(
  site: CheckedSite,
  environment: Environment,
  home: string,
): Promise<Diagnostic[]> {
  const { origin } = site
  const base = home.replace(/\/?$/, '/')
  const { hostname } = new URL(origin)
  const rules = environment.indexing.filter((rule) => keepsOutOfSearch(rule) && isForHost(rule, hostname))
  if (rules.length > MOST_RULES) {
    const message = `Only the first ${MOST_RULES} noindex rules were tried.`
    addFinding(site, 'limit-reached', home, message, 'One rule can cover a whole folder, so fewer may do.')
  }
  const shared = openServer(origin, site)

  const ask = async (rule: IndexingRule): Promise<Diagnostic[]> => {
    const { pattern, userAgent } = rule
    const holdsAt = (url: string): boolean => indexingMatcher([rule])(url).length > 0
    // A query is tried on the home page, which is sure to exist.
    const path = examplePath(pattern.replace(/^\/?\*/, () => `${base}*`).replace('/*?', '/?'))
    if (!path.startsWith(base) || path === base || !holdsAt(path)) return []
    const server = userAgent ? openServer(origin, { ...site, agent: userAgent }) : shared
    // A redirect to any other page, such as a login, says nothing about this rule.
    const mayFollow = (next: string): boolean => (next === `${path}/` && !rule.except) || holdsAt(next)
    const found = await server.visit(path, mayFollow).catch(unreadable(site, path))
    return found && !found.refusal && !found.noindexBy ? [missingNoindex(origin + found.path, environment.name)] : []
  }
  const missing: Diagnostic[][] = []
  for (let at = 0; at < Math.min(rules.length, MOST_RULES); at += REQUESTS_AT_ONCE)
    missing.push(...(await Promise.all(rules.slice(at, at + REQUESTS_AT_ONCE).map(ask))))
  return missing.flat()
}
