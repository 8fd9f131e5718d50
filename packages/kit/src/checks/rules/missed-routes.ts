import { type Diagnostic, finding, quote } from '@robotsmith/core/diagnostics'
import { basePath, type Generated } from '@robotsmith/core/generate'
import { distinctCrawlerRules } from '@robotsmith/core/lint'
import { indexingMatcher, isNoindexOfSite } from '@robotsmith/core/protocol'
import type { Routes } from '../../site/routes.js'
import { pagesUnderLocale } from './translations.js'

export function missedRoutes(build: Generated, routes: Routes): Diagnostic[] {
  const isUnderLocale = pagesUnderLocale(routes, basePath(build.facts.base))
  const hasPageAt = (path: string): boolean => routes.pages.has(path) || isUnderLocale(path)
  return [...missedByDisallow(build, hasPageAt), ...missedByNoindex(build, hasPageAt)]
}

function missedByDisallow({ file }: Generated, hasPageAt: (path: string) => boolean): Diagnostic[] {
  const noindexAt = indexingMatcher(file.environment.indexing.filter(isNoindexOfSite))
  return [...distinctCrawlerRules(file.reading)].flatMap(({ obeyed }) =>
    obeyed.rules.flatMap(({ type, pattern, line }) => {
      const route = withoutSlash(pattern)
      if (type !== 'disallow' || !route || !hasPageAt(route)) return []
      // A crawler has to fetch a page to find its noindex, so such a page is left open on purpose.
      if (noindexAt(route).length > 0) return []
      // A rule that names the route itself, either way, settles it.
      const deciding = obeyed.decide(route)
      if (deciding?.type === 'disallow' || deciding?.pattern.startsWith(route)) return []
      const hint = `Add ${quote(`${route}$`)} and ${quote(`${route}?`)}, or write ${quote(route)} to block every path that starts so.`
      return finding('route-missed', missing(pattern, route), hint, { path: file.placeOfLine(line), url: route })
    }),
  )
}

function missedByNoindex({ file }: Generated, hasPageAt: (path: string) => boolean): Diagnostic[] {
  const noindex = file.environment.indexing.filter(isNoindexOfSite)
  const rulesAt = indexingMatcher(noindex)
  return noindex.flatMap((rule) => {
    const route = withoutSlash(rule.pattern)
    // A folder's index.html is marked whichever way it is reached.
    if (!route || !hasPageAt(route) || hasPageAt(`${route}/`) || rulesAt(route).length > 0) return []
    // Nor would a noindex be seen on a page that is blocked.
    if (!file.reading.match('Googlebot', route).allowed) return []
    return finding('route-missed', missing(rule.pattern, route), `Add ${quote(`${route}$`)}.`, {
      path: rule.path,
      url: route,
    })
  })
}

const withoutSlash = (pattern: string): string | undefined => /^(\/.+)\/(\*|\$)?$/.exec(pattern)?.[1]

const missing = (pattern: string, route: string): string =>
  `${quote(pattern)} misses the page ${quote(route)}, which has no final slash.`
