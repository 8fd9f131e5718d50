import { type Diagnostic, finding, quote } from '@robotsmith/core/diagnostics'
import { distinctCrawlerRules } from '@robotsmith/core/lint'
import type { RoutedBuild } from '../routed-build.js'
import { pagesUnderLocale } from './translations.js'

export function missedRoutes(build: RoutedBuild): Diagnostic[] {
  const { file, pages, noindex, noindexAt } = build
  const isUnderLocale = pagesUnderLocale(build)
  const hasPageAt = (path: string): boolean => pages.has(path) || isUnderLocale(path)
  const pageMissedBy = (pattern: string): string | undefined => {
    const route = /^(\/.+)\/(\*|\$)?$/.exec(pattern)?.[1]
    // A crawler has to fetch a page to find its noindex, so a page that has one is left open on purpose.
    return route && hasPageAt(route) && noindexAt(route).length === 0 ? route : undefined
  }

  const byDisallow = [...distinctCrawlerRules(file.reading)].flatMap(({ obeyed }) =>
    obeyed.rules.flatMap(({ type, pattern, line }) => {
      const route = type === 'disallow' && pageMissedBy(pattern)
      if (!route) return []
      // A rule that names the route itself, either way, settles it.
      const deciding = obeyed.decide(route)
      if (deciding?.type === 'disallow' || deciding?.pattern.startsWith(route)) return []
      const hint = `Add ${quote(`${route}$`)} and ${quote(`${route}?`)}, or write ${quote(route)} to block every path that starts so.`
      return describe(pattern, route, hint, file.placeOfLine(line))
    }),
  )
  const byNoindex = noindex.flatMap(({ pattern, path }) => {
    const route = pageMissedBy(pattern)
    // A folder's index.html is marked whichever way it is reached. Nor would a noindex be seen on a page that is blocked.
    if (!route || hasPageAt(`${route}/`) || !file.reading.match('Googlebot', route).allowed) return []
    return describe(pattern, route, `Add ${quote(`${route}$`)}.`, path)
  })
  return [...byDisallow, ...byNoindex]
}

function describe(pattern: string, url: string, hint: string, path?: string): Diagnostic {
  const message = `${quote(pattern)} misses the page ${quote(url)}, which has no final slash.`
  return finding('route-missed', message, hint, { path, url })
}
