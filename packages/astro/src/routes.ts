import type { AstroConfig, IntegrationResolvedRoute } from 'astro'
import { basePath, type Routes } from 'robotsmith/internal'

/** What Astro answers besides the files that it built. */
export function routesOf(all: IntegrationResolvedRoute[], { base, trailingSlash, adapter }: AstroConfig): Routes {
  const prefix = basePath(base).slice(0, -1)
  const own = all.filter(({ origin }) => origin !== 'internal')
  // A static host redirects "/a" to the folder "/a/". A server answers both.
  const answersWithoutSlash = trailingSlash === 'never' || (trailingSlash === 'ignore' && adapter !== undefined)
  const pages = own.flatMap(({ type, pathname }) =>
    answersWithoutSlash && type === 'page' && pathname ? prefix + encodeURI(pathname) : [],
  )
  const makers = own.filter(
    ({ type, isPrerendered, pattern }) =>
      type === 'redirect' || (!isPrerendered && (type === 'endpoint' || pattern.includes('.xml'))),
  )
  return {
    pages: new Set(pages),
    serves: (path) => makers.some(({ patternRegex }) => patternRegex.test(path.slice(prefix.length))),
  }
}
