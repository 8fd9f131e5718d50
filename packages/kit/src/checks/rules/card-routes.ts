import { type Diagnostic, finding, listSome, quote } from '@robotsmith/core/diagnostics'
import { mayCrawlSomePage } from '@robotsmith/core/lint'
import { reopenHint, ruleText } from '@robotsmith/core/protocol'
import type { RoutedBuild } from '../routed-build.js'
import { fillTemplate } from '../templates.js'
import { PREVIEW_CRAWLERS } from './resources.js'

/** Next's file conventions, which make the image of the page that they stand beside. */
const BESIDE_PAGE = /\/(opengraph|twitter)-image[^/]*(\/\[[^/]*)?$/
/** The usual names of a route or folder that holds the images of a whole site. */
const FOR_SITE = /\/(og|og-images?|open-graph)(\/|\.|$)/
const IMAGE_OR_ROUTE = /\.(png|jpe?g|webp|gif|avif)$|\/[^./]*(\[\.\.\.[^/]*)?$/i

/** Finds rules that take the image from a link's preview. */
export function blockedCardRoutes({ file, base, resources = [] }: RoutedBuild): Diagnostic[] {
  if (file.environment.access !== 'public') return []
  const { match, obeyedBy } = file.reading
  const admitted = PREVIEW_CRAWLERS.filter((name) => mayCrawlSomePage(obeyedBy(name), base))
  return resources.flatMap((route) => {
    if (!isCardImage(route.slice(base.length - 1))) return []
    const path = fillTemplate(route, 'x')
    const page = BESIDE_PAGE.test(route) ? fillTemplate(route.replace(BESIDE_PAGE, ''), 'x') : undefined
    // Next adds a hash to its images, and a route is told what to draw.
    const hasQuery = page !== undefined || !/\.\w+$/.test(path)
    const url = hasQuery ? `${path}?x` : path
    // The image of a page that is itself blocked is never asked for.
    const asking = admitted.filter((name) => !page || [page, `${page}/`].every((each) => match(name, each).allowed))
    const blocked = asking.filter((name) => !match(name, url).allowed)
    const rule = blocked[0] && match(blocked[0], url).rule
    if (!rule) return []
    const pattern = fillTemplate(route, '*')
    const exact = pattern.endsWith('*') ? [pattern] : [`${pattern}$`, ...(hasQuery ? [`${pattern}?`] : [])]
    const message = `${quote(ruleText(rule))} keeps ${listSome(blocked)} from ${quote(route)}, so links that people share will show no image.`
    const place = { path: file.placeOfLine(rule.line, blocked[0]), url: path }
    return finding('card-image-blocked', message, reopenHint(rule.pattern, exact), place)
  })
}

const isCardImage = (route: string): boolean =>
  (BESIDE_PAGE.test(route) || FOR_SITE.test(route)) && IMAGE_OR_ROUTE.test(route)
