// The one list of checks, for a build, for `audit` and for `check URL`.
import type { Diagnostic } from '@robotsmith/core/diagnostics'
import type { RoutedBuild } from './routed-build.js'
import { blockedCardRoutes } from './rules/card-routes.js'
import { hiddenPageNoindex } from './rules/hidden-noindex.js'
import { blockedHome, noindexOnHomePage } from './rules/home.js'
import { listedPage } from './rules/listed-page.js'
import { missedLocales } from './rules/locales.js'
import { missedRoutes } from './rules/missed-routes.js'
import { caughtNeighbours } from './rules/prefixes.js'
import { blockedCardImages, blockedResources } from './rules/resources.js'
import type { CheckedSite, Content } from './site.js'

const OF_PAGES = [blockedCardImages, blockedResources, hiddenPageNoindex]
const OF_HOME = [blockedHome, noindexOnHomePage]
/** These compare a config with a build's routes. */
const OF_ROUTES = [missedRoutes, missedLocales, blockedCardRoutes, caughtNeighbours]

export function runChecks(site: CheckedSite, content: Content, build?: RoutedBuild): Diagnostic[] {
  const { pages = [], home, listed = [] } = content
  for (const page of pages) for (const check of OF_PAGES) check(site, page, content)
  const ofHome = home ? OF_HOME.flatMap((check) => check(site, home) ?? []) : []
  for (const entry of listed) listedPage(site, entry, content)
  return [
    ...ofHome,
    ...[...site.findings.values()].flatMap((ofKind) => [...ofKind.values()]),
    ...(build ? OF_ROUTES.flatMap((check) => check(build)) : []),
  ]
}
