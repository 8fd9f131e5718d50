import type { Layer, Targets } from '../config/rule-layers.js'
import type { Environment } from '../config/validate.js'
import type { Placed } from '../config/values.js'
import { crawlers, expand, findCrawler, selectorsOf, USAGE_TOKEN } from '../crawlers/registry.js'

/** The tokens that need a `User-agent` line, `*` first, each with the place that names it. */
export function crawlersToName({ access, scopes, searchScopes }: Environment): Placed[] {
  const named = new Map<string, Placed>()
  const add = (token: string, path: string): void => {
    if (!named.has(token.toLowerCase())) named.set(token.toLowerCase(), { value: token, path })
  }
  for (const scope of scopes)
    for (const { name, path } of scope.values()) for (const token of expand(name)) add(token, path)
  for (const { token, purpose, fallback, ignoresWildcard } of crawlers) {
    // Unless named, a crawler that falls back to a search engine would be let in with it.
    const isNearSearch = purpose === 'search' || fallback.some((other) => findCrawler(other)?.purpose === 'search')
    if ((access !== 'public' && ignoresWildcard) || (searchScopes && isNearSearch)) add(token, '')
  }
  return [...named.values()]
}

/** Who `access: 'noindex'` lets in: search engines, and Search Console's live test, which people check it with. */
function seesNoindex(token: string): boolean {
  const crawler = findCrawler(token)
  return crawler?.purpose === 'search' || crawler?.token === 'Google-InspectionTool'
}

/** The layers that reach a token, lowest first. */
export function layersOf(token: string, environment: Environment): Layer[] {
  const crawler = findCrawler(token)
  const scopes = (seesNoindex(token) && environment.searchScopes) || environment.scopes
  const shared = scopes.flatMap((scope) => {
    const { groups = [], block } = scope.get('*') ?? {}
    return block ? [groups, [block]] : [groups]
  })
  if (token === '*') return shared
  return [...shared, ...[...(crawler?.fallback ?? []), token].flatMap((name) => ownLayers(name, scopes))]
}

function ownLayers(token: string, scopes: Targets[]): Layer[] {
  const purpose = token === USAGE_TOKEN ? 'ai-training' : findCrawler(token)?.purpose
  return [...(purpose ? selectorsOf(purpose) : []), token.toLowerCase()].flatMap((name) =>
    scopes.flatMap((scope) => {
      const { block, groups = [] } = scope.get(name) ?? {}
      return [block ? [block] : [], groups].filter((layer) => layer.length > 0)
    }),
  )
}

/** Whether the config addresses AI training as a whole, by a selector. */
export function addressesTraining({ scopes }: Environment): boolean {
  return scopes.some((scope) => scope.has('@ai') || scope.has('@ai-training'))
}
