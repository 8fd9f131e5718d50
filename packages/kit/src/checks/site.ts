// What every check works on, whether the site is a folder, a list of routes or a server.
import { type CheckCode, type Diagnostic, finding, quote } from '@robotsmith/core/diagnostics'
import type { Generated } from '@robotsmith/core/generate'
import { type IndexingRule, pathOf, type Reading, type Rule } from '@robotsmith/core/protocol'
import { whyFailed } from '../input/fetch-url.js'
import type { Page } from './page.js'

/** Where a site is, and which crawler looks at it. */
export interface CheckedSite {
  /** Empty where nothing names it. */
  origin: string
  /** A second origin of the same site: a local server's, beside the public one. */
  alias?: string
  base: string
  robots: Reading
  agent: string
  /** The checks have found these so far, by code and URL. */
  findings: Map<CheckCode, Map<string, Diagnostic>>
  /** Its robots.txt is linted as well, and the checks don't repeat what lint says. */
  isLinted?: boolean
  build?: Generated
  /** The config's rule that keeps a path out of search results. */
  noindexRuleAt?(path: string): IndexingRule | undefined
  /** The environment that the user says this is. A difference from it is an error. */
  stated?: string
}

/** What a source found in a site. A server is asked beforehand, so that no check has to wait. */
export interface Content {
  pages?: Iterable<PageVisit>
  home?: PageVisit
  listed?: Iterable<Listed>
  visitTo?(path: string): PageVisit | undefined
}

/** What a crawler gets for a URL. */
export interface PageVisit {
  /** After any redirects. */
  path: string
  /** The paths that redirected to it, in their order. */
  via?: string[]
  /** Absent for a file that isn't HTML, or that wasn't read. */
  page?: Page
  /** Such as "a noindex in its robots meta tag". */
  noindexBy?: string
}

/** A URL in a sitemap. It has a `path` if it is on this site. */
export interface Listed {
  url: string
  path?: string
  sitemap: string
  /** For a URL that is elsewhere: its sitemap lists pages of this site too, so the site's address is not at fault. */
  hasOwnPages?: boolean
}

const MOST_FINDINGS_OF_A_KIND = 50_000
/** Stands in for the origin, where that is unknown. */
export const UNKNOWN_ORIGIN = 'https://site.invalid'

export const newSite = (origin: string, robots: Reading, base = '/', agent = 'Googlebot'): CheckedSite => ({
  origin,
  base,
  robots,
  agent,
  findings: new Map(),
})

/** Keeps one finding of a kind for each URL or path. Its `cause` is a line of robots.txt, or a place in the config. */
export function addFinding(
  site: CheckedSite,
  code: CheckCode,
  at: string,
  message: string,
  hint: string,
  cause?: { line?: number; path?: string },
): void {
  const url = at.startsWith('/') ? site.origin + at : at
  const ofKind = site.findings.get(code) ?? new Map<string, Diagnostic>()
  site.findings.set(code, ofKind)
  if (ofKind.has(url) || ofKind.size === MOST_FINDINGS_OF_A_KIND) return
  const line = cause?.line
  const path = line ? site.build?.file.placeOfLine(line) : cause?.path
  ofKind.set(url, finding(code, message, hint, { url, ...(line && { line }), ...(path && { path }) }))
}

/** Gives a handler for the error of a file that can't be read. That is a finding, and the rest goes on. */
export const unreadable =
  (site: CheckedSite, at: string) =>
  (error: unknown): undefined => {
    const message = `${quote(at)} could not be read: ${whyFailed(error).replace(/\.$/, '')}.`
    addFinding(
      site,
      'file-unreadable',
      at,
      message,
      'Fix it, or split it if it is too large: crawlers may give up on it too.',
    )
  }

/** Runs a step that reads a file, and gives nothing if it fails. */
export function attempt<T>(site: CheckedSite, at: string, step: () => T): T | undefined {
  try {
    return step()
  } catch (error) {
    return unreadable(site, at)(error)
  }
}

/** The path and query of a URL, if it is on this site. */
export function ownPath({ origin, alias }: CheckedSite, url: URL | null | undefined): string | undefined {
  // A blob: URL has its maker's origin.
  const isOwn = url?.protocol.startsWith('http') && [origin || UNKNOWN_ORIGIN, alias].includes(url.origin)
  return url && isOwn ? url.pathname + url.search : undefined
}

/** The paths on this site that some URLs in a page lead to. */
export function ownPaths(
  site: CheckedSite,
  { page, path }: PageVisit,
  written: Iterable<string | undefined> = [],
): string[] {
  const here = new URL((site.origin || UNKNOWN_ORIGIN) + path)
  const from = URL.parse(page?.baseHref ?? '', here) ?? here
  return [...written].flatMap((url) => (url && ownPath(site, URL.parse(url, from))) || [])
}

export function blockingRule(site: CheckedSite, path: string, agent = site.agent): Rule | undefined {
  const rule = site.robots.obeyedBy(agent).decide(pathOf(path))
  return rule?.type === 'disallow' ? rule : undefined
}
