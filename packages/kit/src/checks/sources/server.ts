import { isNew, remembering } from '@robotsmith/core/collections'
import { quote } from '@robotsmith/core/diagnostics'
import { readInstructions } from '@robotsmith/core/protocol'
import { type Fetched, fetchUrl, MOST_REDIRECTS } from '../../input/fetch-url.js'
import { MOST_SITEMAP_BYTES, type SitemapFile } from '../../input/read-sitemap.js'
import { MOST_PAGE_BYTES, readPage } from '../page.js'
import { addFinding, type CheckedSite, type Listed, ownPath, ownPaths, type PageVisit, unreadable } from '../site.js'
import { noindexIn, readScript, scriptOf } from './noindex.js'
import { listedIn, missingSitemap, ownSitemaps } from './sitemaps.js'

export interface ServerVisit extends PageVisit {
  via: string[]
  status: number
  /** The target of a redirect that was not followed. */
  leadsTo?: URL
  /** Why there is nothing to check, such as "answers with 404". */
  refusal?: string
}

/** A running site. It takes paths, so no link or redirect can lead to another origin. */
export interface RunningSite {
  visit(path: string, mayFollow?: (path: string) => boolean): Promise<ServerVisit>
  /** Gives the page that a home page leads to. */
  followHome(first: ServerVisit): Promise<ServerVisit>
  /** Gives the pages of each sitemap, also of those that an index lists. */
  readSitemaps(): AsyncIterable<Listed[]>
}

export const REQUESTS_AT_ONCE = 4
const MOST_SITEMAPS = 500

/** The server is overloaded or broken, as opposed to having no such page. */
export const isFailure = (status: number): boolean => status === 429 || status >= 500

const isHtml = (headers: Headers): boolean =>
  /^(text\/html|application\/xhtml\+xml)/i.test(headers.get('content-type') ?? 'text/html')

/** A static site redirects with a refresh tag, which crawlers follow too. */
export function refreshTarget(site: CheckedSite, visit: PageVisit & { via: string[] }): string | undefined {
  const [target] = ownPaths(site, visit, [visit.page?.refresh])
  return target !== visit.path && visit.via.length < MOST_REDIRECTS ? target : undefined
}

export function openServer(origin: string, site: CheckedSite): RunningSite {
  const get = (
    path: string,
    limit: number,
    wantsBody?: (headers: Headers) => boolean,
    mayFollow: (path: string) => boolean = () => true,
  ): Promise<Fetched> =>
    fetchUrl(new URL(origin + path), {
      limit,
      wantsBody,
      follow(target) {
        const next = ownPath(site, target)
        return next && mayFollow(next) ? new URL(origin + next) : undefined
      },
    })

  const scriptAt = remembering(async (path: string) => readScript(site, (await get(path, MOST_PAGE_BYTES)).body))
  const noindexByScript = async (visit: PageVisit): Promise<string | undefined> => {
    const script = scriptOf(site, visit)
    return script && (await scriptAt(script))(visit.path)
  }

  const visit: RunningSite['visit'] = async (asked, mayFollow) => {
    const answer = await get(asked, MOST_PAGE_BYTES, isHtml, mayFollow)
    const { status, headers, body, redirects, leadsTo, robotsTags } = answer
    const via = [asked, ...redirects.map((url) => url.slice(origin.length))]
    const path = via.pop() ?? asked
    if (status >= 300) return { path, via, status, leadsTo, refusal: refusalOf(answer) }
    const page = body && readPage(body, headers.get('content-type'))
    const noindexBy =
      noindexIn(site, robotsTags.flatMap(readInstructions), 'X-Robots-Tag header') ??
      (page && (noindexIn(site, page.noindex) ?? (await noindexByScript({ page, path }))))
    return { path, via, status, page, noindexBy }
  }

  const followHome: RunningSite['followHome'] = async (home) => {
    const target = refreshTarget(site, home)
    if (!target) return home
    const next = await visit(target)
    return followHome({ ...next, via: [...home.via, home.path, ...next.via] })
  }

  const getSitemap = async (location: string, path: string): Promise<SitemapFile | undefined> => {
    const answer = await get(path, MOST_SITEMAP_BYTES)
    const { status, headers, leadsTo, body = Buffer.alloc(0) } = answer
    if (status < 300) return { name: path, bytes: body, contentType: headers.get('content-type') }
    if (isFailure(status)) throw new Error(`it ${refusalOf(answer)}`)
    if (!leadsTo || ownPath(site, leadsTo)) return missingSitemap(site, location, refusalOf(answer))
    // Crawlers do follow it, so this is no fault.
    const message = `The sitemap ${quote(location)} ${refusalOf(answer)}, and was not read.`
    addFinding(site, 'sitemap-elsewhere', location, message, 'Check that it is there.')
    return undefined
  }

  async function* readSitemaps(): AsyncIterable<Listed[]> {
    const [waiting, done] = [new Set(site.robots.sitemaps), new Set<string>()]
    for (const [location, path] of ownSitemaps(site, waiting)) {
      if (!isNew(done, path)) continue
      if (done.size > MOST_SITEMAPS) {
        const hint = 'One sitemap can list 50,000 URLs, so you may be able to use fewer.'
        return addFinding(
          site,
          'limit-reached',
          '/robots.txt',
          `Only the first ${MOST_SITEMAPS} sitemaps were read.`,
          hint,
        )
      }
      const file = await getSitemap(location, path).catch(unreadable(site, location))
      if (file) yield listedIn(site, location, file, waiting)
    }
  }
  return { visit, followHome, readSitemaps }
}

function refusalOf({ status, headers, redirects }: Fetched): string {
  const location = headers.get('location')
  if (status >= 400 || !location) return `answers with ${status}`
  return redirects.length === MOST_REDIRECTS
    ? `redirects more than ${MOST_REDIRECTS} times`
    : `redirects to ${quote(location)}`
}
