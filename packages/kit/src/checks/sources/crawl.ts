// A running site as `audit` reads it, by its sitemaps and links.
import { count, type Diagnostic, quote } from '@robotsmith/core/diagnostics'
import { whyUnreadable } from '@robotsmith/core/lint'
import { read } from '@robotsmith/core/protocol'
import { readFileOrUrl } from '../../input/read-input.js'
import { checkHttp } from '../rules/http.js'
import { movedSite } from '../rules/moved-site.js'
import { runChecks } from '../run.js'
import {
  addFinding,
  blockingRule,
  type CheckedSite,
  type Listed,
  newSite,
  ownPath,
  ownPaths,
  type PageVisit,
  unreadable,
} from '../site.js'
import { PageQueue } from './page-queue.js'
import { isFailure, openServer, REQUESTS_AT_ONCE, type ServerVisit } from './server.js'

export interface AuditOptions {
  agent: string
  /** The public URL. */
  site?: URL
  maxPages: number
  onProgress(text: string): void
}

export interface Audit {
  site: CheckedSite
  diagnostics: Diagnostic[]
  /** Of every page that was found. */
  paths: string[]
}

const MOST_UNVISITED = 100_000

export async function auditServer(
  url: URL,
  { agent, site: publicUrl, maxPages, onProgress }: AuditOptions,
): Promise<Audit> {
  const { text, http } = await readFileOrUrl(url.origin)
  const given = publicUrl ?? url
  const site = { ...newSite(given.origin, read(text), '/', agent), alias: url.origin }
  const server = openServer(url.origin, site)
  const isBlocked = (path: string): boolean => blockingRule(site, path) !== undefined
  const queue = new PageQueue(maxPages, isBlocked)
  const start = [url, given].map(({ pathname }) => pathname).find((path) => !/^\/(robots\.txt)?$/.test(path)) ?? '/'
  queue.add(start)

  const listed: Listed[] = []
  onProgress('Reading sitemaps')
  // Sitemaps may list millions of URLs. Of those that won't be visited, only faulty ones are kept.
  for await (const entries of server.readSitemaps())
    for (const entry of entries) {
      const { path } = entry
      if ((path && queue.add(path)) || ((!path || isBlocked(path)) && listed.length < MOST_UNVISITED))
        listed.push(entry)
    }

  const visits = new Map<string, ServerVisit>()
  const visit = async (path: string): Promise<ServerVisit | undefined> => {
    // Crawlers never see a blocked page's redirect, so it leads them to no open page.
    const found = await server.visit(path, (next) => (!isBlocked(path) || isBlocked(next)) && queue.claim(next))
    visits.set(path, found)
    if (!found.refusal) visits.set(found.path, found)
    else if (!isBlocked(path) && (isFailure(found.status) || found.status === 403))
      throw new Error(`it ${found.refusal}`)
    return found.refusal ? undefined : found
  }
  const pages: PageVisit[] = []
  while (queue.taken < queue.total) {
    onProgress(`Reading pages: ${queue.taken} of ${queue.total}`)
    const asked = queue.take(REQUESTS_AT_ONCE).map((path) => visit(path).catch(unreadable(site, path)))
    // They are kept in the order of asking, so that two runs give the same report.
    for (const found of await Promise.all(asked)) {
      if (!found) continue
      pages.push(found)
      if (!isBlocked(found.path)) for (const link of ownPaths(site, found, found.page?.links)) queue.add(link)
      found.page?.links.clear()
    }
  }
  // The limit cuts blocked pages first, and counting them needs no request.
  const paths = [...pages.map(({ path }) => path), ...queue.blockedLeft]

  const first = visits.get(start)
  // The crawl doesn't follow a redirect to a page that is in its queue.
  const findHome = async (known: ServerVisit): Promise<ServerVisit> =>
    server.followHome(ownPath(site, known.leadsTo) ? await server.visit(start) : known)
  const home =
    first && start === (publicUrl?.pathname ?? '/') ? await findHome(first).catch(unreadable(site, start)) : undefined
  if (home) movedSite(site, url, home, publicUrl)
  if (first?.refusal && paths.length === 0) {
    const message = `No page was checked: ${quote(url.origin + start)} ${first.refusal}.`
    addFinding(
      site,
      'file-unreadable',
      start,
      message,
      'Give the URL of a page that this server answers itself, with no login.',
    )
  }
  if (queue.isCutShort) {
    const message = `The audit stopped at its limit of ${count(maxPages, 'page')}, and the site has more.`
    addFinding(
      site,
      'limit-reached',
      start,
      message,
      `To check more of them, raise the limit: --max-pages ${maxPages * 4}.`,
    )
  }
  const found = runChecks(site, { pages, home, listed, visitTo: (path) => visits.get(path) })
  return { site, paths, diagnostics: [http ? checkHttp(http) : [], whyUnreadable(text) ?? [], found].flat() }
}
