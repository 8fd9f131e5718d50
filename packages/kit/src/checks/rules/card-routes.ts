import { type Diagnostic, finding, listSome, quote } from '@robotsmith/core/diagnostics'
import { basePath, type Generated } from '@robotsmith/core/generate'
import { isAccepted, mayCrawlSomePage } from '@robotsmith/core/lint'
import { reopenHint, ruleText } from '@robotsmith/core/protocol'
import type { Routes } from '../../site/routes.js'
import { fillTemplate } from '../templates.js'
import { PREVIEW_CRAWLERS } from './resources.js'

/** Next's file conventions, which make the image of the page that they stand beside. */
const BESIDE_PAGE = /\/(opengraph|twitter)-image[^/]*(\/\[[^/]*)?$/
/** The usual names of a route or folder that holds the images of a whole site. */
const FOR_SITE = /\/(og|og-images?|open-graph)(\/|\.|$)/
const IMAGE_OR_ROUTE = /\.(png|jpe?g|webp|gif|avif)$|\/[^./]*(\[\.\.\.[^/]*)?$/i

/** One finding for each rule that takes the image from a link's preview. */
export function blockedCardRoutes({ file, facts }: Generated, { resources = [] }: Routes): Diagnostic[] {
  if (file.environment.access !== 'public') return []
  const { match, obeyedBy } = file.reading
  const home = basePath(facts.base)
  const admitted = PREVIEW_CRAWLERS.filter((name) => mayCrawlSomePage(obeyedBy(name), home))
  const byPlace = new Map<string | undefined, Diagnostic>()
  for (const route of resources.filter((each) => isCardImage(each.slice(home.length - 1)))) {
    const path = fillTemplate(route, 'x')
    const page = BESIDE_PAGE.test(route) ? fillTemplate(route.replace(BESIDE_PAGE, ''), 'x') : undefined
    // Next adds a hash to its images, and a route is told what to draw.
    const hasQuery = page !== undefined || !/\.\w+$/.test(path)
    const url = hasQuery ? `${path}?x` : path
    // The image of a page that is itself blocked is never asked for.
    const asking = admitted.filter((name) => !page || [page, `${page}/`].every((each) => match(name, each).allowed))
    const blocked = asking.filter((name) => !match(name, url).allowed)
    const rule = blocked[0] && match(blocked[0], url).rule
    if (!rule) continue
    const place = file.placeOfLine(rule.line, blocked[0])
    if (byPlace.has(place) || isAccepted(file.environment.lint, 'card-image-blocked', path)) continue
    const pattern = fillTemplate(route, '*')
    const exact = pattern.endsWith('*') ? [pattern] : [`${pattern}$`, ...(hasQuery ? [`${pattern}?`] : [])]
    const message = `${quote(ruleText(rule))} keeps ${listSome(blocked)} from ${quote(route)}, so links that people share will show no image.`
    byPlace.set(
      place,
      finding('card-image-blocked', message, reopenHint(rule.pattern, exact), { path: place, url: path }),
    )
  }
  return [...byPlace.values()]
}

const isCardImage = (route: string): boolean =>
  (BESIDE_PAGE.test(route) || FOR_SITE.test(route)) && IMAGE_OR_ROUTE.test(route)
