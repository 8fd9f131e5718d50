import { type Diagnostic, finding } from '../diagnostics/diagnostic.js'
import { quote } from '../diagnostics/text.js'
import { basePath } from '../generate/sitemaps.js'
import { distinctObeyed } from '../lint/walk.js'
import { webUrl } from '../protocol/encoding.js'
import type { Build } from './build.js'

/** What a framework knows of the URLs that it answers. Paths are encoded, and start at the origin. */
export interface Routes {
  /** Pages that are served at exactly this path. */
  pages: ReadonlySet<string>
  /** Whether a file, or code that could make one, answers a path. */
  serves(path: string): boolean
}

export const checkRoutes = (build: Build, routes: Routes): Diagnostic[] => [
  ...missingSitemaps(build, routes),
  ...missedRoutes(build, routes),
]

function missingSitemaps({ file, facts }: Build, routes: Routes): Diagnostic[] {
  const origin = webUrl(file.environment.site?.value ?? facts.site ?? '')?.origin
  return file.sitemaps.flatMap(({ value, path }) => {
    const url = new URL(value)
    if (url.origin !== origin || !url.pathname.startsWith(basePath(facts.base)) || routes.serves(url.pathname))
      return []
    const hint = "Check its name. If a later step makes it, set lint: { 'sitemap-missing': 'off' }."
    return finding('sitemap-missing', `${quote(value)} is listed, but this build doesn't serve it.`, hint, { path })
  })
}

function missedRoutes({ file }: Build, { pages }: Routes): Diagnostic[] {
  return [...distinctObeyed(file.reading)].flatMap(({ obeyed }) =>
    obeyed.rules.flatMap(({ type, pattern, line }) => {
      const route = /^(\/.+)\/\*?$/.exec(pattern)?.[1]
      if (type !== 'disallow' || !route || !pages.has(route)) return []
      // A rule that names the route itself, either way, settles it.
      const deciding = obeyed.decide(route)
      if (deciding?.type === 'disallow' || deciding?.pattern.startsWith(route)) return []
      const hint = `Add ${quote(`${route}$`)} and ${quote(`${route}?`)}, or write ${quote(route)} to block every path that starts so.`
      return finding(
        'route-missed',
        `${quote(pattern)} misses the page ${quote(route)}, which has no final slash.`,
        hint,
        { path: file.placeOfLine(line) },
      )
    }),
  )
}
