// A site's content, read from its files.

import { readFileSync, statSync } from 'node:fs'
import { unescape as decodePath } from 'node:querystring'
import { isNew, remembering } from '@robotsmith/core/collections'
import { indexPatterns } from '@robotsmith/core/protocol'
import { patternOf, readBlocks } from '../../channels/headers-text.js'
import { readStart, urlsOf } from '../../files/built.js'
import { isFile } from '../../files/paths.js'
import { MOST_SITEMAP_BYTES } from '../../input/read-sitemap.js'
import { MOST_PAGE_BYTES, type Page, readPage } from '../page.js'
import {
  attempt,
  blockingRule,
  type CheckedSite,
  type Content,
  type Listed,
  ownPaths,
  type PageVisit,
} from '../site.js'
import { type NoindexAt, noindexIn, readScript, scriptOf } from './noindex.js'
import { refreshTarget } from './server.js'
import { listedIn, missingSitemap, ownSitemaps } from './sitemaps.js'

/** Files are read only by these names, so no URL can lead outside. */
export interface Files {
  /** Where a file is on disk. */
  pathOf(name: string): string
  names: ReadonlySet<string>
  pages: ReadonlySet<string>
  /** The pages to read in full. By default, all. */
  sample?: ReadonlySet<string>
  /** The page that answers a URL which has no file. */
  appPage?: string
  /** Whether something other than a file answers a path. */
  serves?(path: string): boolean
}

/** Room for a usual head. */
const HEAD_BYTES = 16 * 1024

export function readFile({ pathOf }: Files, name: string, limit = MOST_PAGE_BYTES): Buffer {
  if (statSync(pathOf(name)).size > limit) throw new Error(`it is larger than ${limit / 1024 / 1024} MiB`)
  return readFileSync(pathOf(name))
}

/** The name of the file that answers a path, if there is one. */
export function fileAt({ names }: Files, base: string, path: string): string | undefined {
  const [pathname = ''] = path.split('?', 1)
  if (!`${pathname}/`.startsWith(base)) return undefined
  const name = decodePath(pathname.slice(base.length))
  const bare = name.replace(/\/$/, '')
  const index = bare ? `${bare}/index` : 'index'
  return [name, `${index}.html`, `${bare}.html`, `${index}.htm`, `${bare}.htm`].find((each) => names.has(each))
}

/** A page from its start to past the end of its head, one character for each byte. */
function headOf(files: Files, name: string): string {
  const path = files.pathOf(name)
  const start = readStart(path, HEAD_BYTES)
  return start.length < HEAD_BYTES || start.includes('</head>') ? start : readFileSync(path, 'latin1')
}

/** The paths on this site that a page's `hreflang` links name. */
export function linkedTranslations(site: CheckedSite, files: Files, path: string): string[] {
  const name = fileAt(files, site.base, path)
  const head = name && files.pages.has(name) ? headOf(files, name) : ''
  if (!/hreflang/i.test(head)) return []
  const page = readPage(Buffer.from(head.replace(/<\/head>.*/s, ''), 'latin1'))
  // Where the config has no site, the page's link to itself shows the origin.
  const urls = [...page.translations].flatMap((url) => URL.parse(url) ?? [])
  const alias = urls.find(({ pathname }) => fileAt(files, site.base, pathname) === name)?.origin
  return ownPaths({ ...site, alias }, { page, path }, page.translations)
}

/** The noindex tags that the user gave a page. A sitemap may list every page of a large site, so this reads little. */
export function ownTags(files: Files, name: string): Page['noindex'] {
  const head = headOf(files, name)
  // A page in UTF-16 has zero bytes, and can't be searched in this way.
  const mayHaveOne = head.includes('\0') || /<meta\s((?!<meta\s)[^>])*?(noindex|none|unavailable_after)/i.test(head)
  return mayHaveOne ? readPage(Buffer.from(head, 'latin1')).noindex.filter(({ isOurs }) => !isOurs) : []
}

/** A host redirects "/a" to "/a/", but serves "/a" and "/a.html" alike, so a rule for either blocks the page. */
export function pathOfPage(site: CheckedSite, name: string): string {
  const urls = urlsOf(name, site.base)
  return (urls[0].endsWith('/') ? undefined : urls.find((url) => blockingRule(site, url))) ?? urls[0]
}

export function folderContent(site: CheckedSite, files: Files, sitemaps: Set<string>, onPage?: () => void): Content {
  const nameAt = (path: string): string | undefined => fileAt(files, site.base, path)
  const hasHeader = noindexHeaders(site, files)
  const scriptIn = remembering((name: string) => readScript(site, readFile(files, name)))
  const known = new Map<string, { tag?: string; script?: NoindexAt }>()

  const read = (path: string, name = nameAt(path)): Page | undefined => {
    if (!name || !files.pages.has(name)) return undefined
    return attempt(site, path, () => {
      const page = readPage(readFile(files, name))
      // A build knows its own marks from the config.
      if (site.build) return page
      const url = scriptOf(site, { path, page })
      const script = url && nameAt(url)
      known.set(name, { tag: noindexIn(site, page.noindex), script: script ? scriptIn(script) : undefined })
      return page
    })
  }
  const visitTo = (path: string): PageVisit => {
    const name = nameAt(path) ?? files.appPage
    if (site.build && name && files.pages.has(name) && !known.has(name))
      known.set(name, { tag: attempt(site, path, () => noindexIn(site, ownTags(files, name))) })
    // An app's index.html answers the routes that have no file.
    const byPage = known.get(name ?? '')?.tag ?? known.get(name ?? 'index.html')?.script?.(path)
    return { path, noindexBy: byPage ?? (hasHeader(path) ? 'a noindex in _headers' : undefined) }
  }
  const follow = (path: string, via: string[]): PageVisit => {
    const visit = { page: read(path), ...visitTo(path), via }
    const target = refreshTarget(site, visit)
    return target ? follow(target, [...via, path]) : visit
  }

  function* pages(): Generator<PageVisit> {
    for (const name of files.pages) {
      const path = pathOfPage(site, name)
      onPage?.()
      yield { path, page: (files.sample ?? files.pages).has(name) ? read(path, name) : undefined }
    }
  }
  const home = nameAt(site.base) ? follow(site.base, []) : undefined
  return { pages: pages(), home, listed: listedInFiles(site, files, sitemaps), visitTo }
}

export function* listedInFiles(site: CheckedSite, files: Files, waiting: Set<string>): Generator<Listed> {
  const done = new Set<string>()
  for (const [location, path] of ownSitemaps(site, waiting)) {
    const name = fileAt(files, site.base, path)
    if (!name && !files.serves?.(path.replace(/\?.*/, '')))
      missingSitemap(site, location, site.build ? "this build doesn't serve it" : 'is not in the folder')
    if (!name || !isNew(done, name)) continue
    const bytes = attempt(site, location, () => readFile(files, name, MOST_SITEMAP_BYTES))
    if (bytes) yield* listedIn(site, location, { name, bytes }, waiting)
  }
}

/** Gives a function that says whether `_headers` makes a path noindex. */
function noindexHeaders(site: CheckedSite, files: Files): (path: string) => boolean {
  // A build removes the file where it held only an earlier build's rules.
  const isThere = files.names.has('_headers') && isFile(files.pathOf('_headers'))
  const bytes = isThere && attempt(site, '_headers', () => readFile(files, '_headers', 1024 * 1024))
  // A block for another host is for a preview or a mirror.
  const blocks = readBlocks(String(bytes || '')).filter(
    ({ source, instructions }) =>
      (source.startsWith('/') || source.startsWith(`${site.origin}/`)) && noindexIn(site, instructions),
  )
  const patterns = indexPatterns(blocks.map(patternOf))
  return (path) => patterns.find(path.replace(/\?.*/, '')) !== undefined
}
