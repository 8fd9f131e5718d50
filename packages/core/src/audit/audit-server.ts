import { count, quote } from '../diagnostics/text.js'
import { readFileOrUrl } from '../input/read-input.js'
import { whyUnreadable } from '../lint/unreadable.js'
import { read } from '../protocol/parse.js'
import { pageChecker } from './check-pages.js'
import { ownPaths } from './check-resources.js'
import { checkSitemaps, type OpenSitemap, reportListedNoindex } from './check-sitemaps.js'
import { Frontier } from './frontier.js'
import { checkHttp } from './http-checks.js'
import { isFailure, openServer, type Visit } from './server.js'
import { type Audit, type AuditOptions, attempt, blocking, collectFindings, type Site } from './site.js'

const REQUESTS_AT_ONCE = 4

/** Runs the checks over a running site, following its sitemaps and links. */
export async function auditServer(
  url: URL,
  { agent, site: given = url, maxPages, onProgress }: AuditOptions & { maxPages: number },
): Promise<Audit> {
  const { text, http } = await readFileOrUrl(url.origin)
  const { report, findings } = collectFindings()
  const { origin } = given
  const site: Site = { origin, alias: url.origin, base: '/', robots: read(text), agent, report }
  const server = openServer(url.origin, site)
  const isBlocked = (path: string): boolean => blocking(site, path) !== undefined
  const frontier = new Frontier(maxPages, isBlocked)
  const start = [url, given].map(({ pathname }) => pathname).find((path) => !/^\/(robots\.txt)?$/.test(path)) ?? '/'
  frontier.add(start)

  const sitemapOf = new Map<string, string>()
  let sitemaps = 0
  const openSitemap: OpenSitemap = (sitemap) => {
    onProgress(`Reading sitemap ${++sitemaps}`)
    return server.openSitemap(sitemap)
  }
  await checkSitemaps(site, openSitemap, (path, sitemap) => {
    if (frontier.add(path)) sitemapOf.set(path, sitemap)
  })

  let startRefusal: Visit | undefined
  const visit = async (path: string): Promise<Visit | undefined> => {
    // Crawlers never see a blocked page's redirect, so it leads them to no open page.
    const found = await server.visit(path, (next) => (!isBlocked(path) || isBlocked(next)) && frontier.claim(next))
    if (!found.refusal) return found
    if (!isBlocked(path) && (isFailure(found.status) || found.status === 403)) throw new Error(`it ${found.refusal}`)
    if (path === start) startRefusal = found
    return undefined
  }

  const { check, reach } = pageChecker(site)
  let pages = 0
  while (frontier.taken < frontier.total) {
    onProgress(`Reading pages: ${frontier.taken} of ${frontier.total}`)
    const paths = frontier.take(REQUESTS_AT_ONCE)
    // Checked in the order of asking, so that two runs give the same report.
    const visits = await Promise.all(paths.map((path) => attempt(report, origin + path, () => visit(path))))
    for (const [at, found] of visits.entries()) {
      if (!found) continue
      const { path, page, noindexBy } = found
      pages++
      check(path, page, noindexBy !== undefined)
      // A sitemap may list a URL that redirects here.
      const sitemap = sitemapOf.get(path) ?? sitemapOf.get(paths[at] ?? path)
      if (sitemap && noindexBy) reportListedNoindex(site, path, sitemap)
      if (page && !isBlocked(path)) for (const link of ownPaths(site, page, path, page.links)) frontier.add(link)
    }
  }

  // The limit cuts blocked pages first, and counting them needs no request.
  for (const path of frontier.blockedLeft) check(path, undefined, false)
  pages += frontier.blockedLeft.length

  if (startRefusal && pages === 0)
    report(
      'file-unreadable',
      origin + start,
      `No page was checked: ${quote(url.origin + start)} ${startRefusal.refusal}.`,
      'Give the URL of a page that this server answers itself, with no login.',
    )
  if (frontier.isCutShort)
    report(
      'limit-reached',
      origin + start,
      `The audit stopped at its limit of ${count(maxPages, 'page')}, and the site has more.`,
      `To check more of them, raise the limit: --max-pages ${maxPages * 4}.`,
    )
  const diagnostics = [http ? checkHttp(http) : [], whyUnreadable(text) ?? [], findings()].flat()
  return { origin, base: site.base, diagnostics, pages, reach }
}
