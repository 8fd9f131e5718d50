// What a built folder holds, and at which URLs.
import { closeSync, existsSync, openSync, readdirSync, readSync, realpathSync, statSync } from 'node:fs'
import { join, sep } from 'node:path'
import { groupBy } from '@robotsmith/core/collections'
import { basePath } from '@robotsmith/core/generate'
import { encodePattern } from '@robotsmith/core/protocol'
import { uncompressedName } from './compression.js'

export interface BuiltFile {
  name: string
  /**
   * Search engines list a `document` as they do a page, and may show `other` files, such as images. A page loads its
   * `code` and its framework's `data`. A `setting` is for the host or for crawlers.
   */
  kind: 'page' | 'document' | 'other' | 'code' | 'data' | 'setting'
  /** The paths that it is served at, the usual one first. */
  urls: [string, ...string[]]
  /** Its names on disk: its own, and those of its compressed copies. */
  versions: [string, ...string[]]
}

/** A file that a server answers from, and that is elsewhere on disk than its name says. */
export interface PlacedFile extends BuiltFile {
  path: string
}

/** The regular files under a folder, as `a/b.html`. Links are never followed, and are passed to `onLink`. */
export function filesIn(folder: string, onLink?: (name: string) => void): string[] {
  const names: string[] = []
  const list = (prefix: string): void => {
    const entries = readdirSync(`${folder}/${prefix}`, { withFileTypes: true })
    for (const entry of entries.sort((a, b) => (a.name < b.name ? -1 : 1))) {
      const name = prefix + entry.name
      // A site may be published from the project's own folder.
      if (name === 'node_modules' || name === '.git') continue
      if (entry.isFile()) names.push(name)
      else if (entry.isDirectory() && hasBadName(folder, name)) names.push(`${name}/index.html`)
      else if (entry.isDirectory()) list(`${name}/`)
      else if (entry.isSymbolicLink()) onLink?.(name)
    }
  }
  list('')
  return names
}

/** Node lists a name that isn't UTF-8 with a replacement character, and then can't open it. */
export const hasBadName = (folder: string, name: string): boolean =>
  name.includes('\ufffd') && !existsSync(join(folder, name))

/** All that a server would find in a folder. What is reached through a link comes last. */
export function servedNames(folder: string, above: string[] = []): string[] {
  const real = realpathSync(folder)
  if (above.some((each) => join(each, sep).startsWith(join(real, sep)))) return []
  const links: string[] = []
  const names = filesIn(folder, (name) => links.push(name))
  const linked = links.flatMap((link) => {
    const target = existsSync(join(folder, link)) ? statSync(join(folder, link)) : undefined
    if (!target?.isDirectory()) return target ? link : []
    return servedNames(join(folder, link), [...above, real]).map((name) => `${link}/${name}`)
  })
  return names.concat(linked)
}

/** The usual names of a page that answers the routes which were not prerendered. The second is Angular's. */
export const APP_PAGES = ['200.html', 'index.csr.html']

export const hasHtmlName = (name: string): boolean => /\.html?$/i.test(name)

const SETTING = /(^|\/)(robots\.txt|_headers|_redirects|\.[^/]*)$|^\./i
const CODE = /\.([cm]?js|css|map|woff2?|[to]tf|wasm|webmanifest)$/i
/** Of Nuxt, SvelteKit, Qwik, Next and React Router. */
const FRAMEWORK_DATA = /(^|\/)((_payload|__data|q-data)\.json|__next\.[^/]*)$|\.data$/i
const DOCUMENT = /\.(pdf|ps|docx?|xlsx?|pptx?|od[tsp]|rtf|epub|hwp|tex|csv|te?xt|km[lz]|gpx)$/i
/** Text that is meant for programs: ads.txt and its kin, a bundler's licence notes, and IndexNow's key. */
const FOR_PROGRAMS = /((^|\/)((app-)?ads|humans|security|llms[\w-]*|[\da-f-]{16,})|licen[cs]es?)\.txt$/i
const MEDIA_OR_DATA = /\.(a?png|jpe?g|gif|webp|avif|svg|ico|mp[34]|webm|json|xml|md|zip|gz|br|zst)$/i
/** A comment can't reach past its own end, or the time would double with each one. */
export const START_OF_HTML = /^(\s|\xef\xbb\xbf|<\?xml[^>]*>|<!--((?!-->).)*-->)*<(!doctype html|html|head)[\s>]/is

export function kindOfFile(folder: string, name: string): BuiltFile['kind'] {
  if (SETTING.test(name)) return 'setting'
  if (CODE.test(name)) return 'code'
  if (FRAMEWORK_DATA.test(name)) return 'data'
  if (/\.[xs]?html?$/i.test(name)) return 'page'
  if (DOCUMENT.test(name)) return FOR_PROGRAMS.test(name) ? 'other' : 'document'
  const mayBePage = !MEDIA_OR_DATA.test(name) && !hasBadName(folder, name)
  return mayBePage && START_OF_HTML.test(readStart(join(folder, name))) ? 'page' : 'other'
}

/** All reads of a file's start share this, which spares the garbage collector in a large site. */
let room: Buffer | undefined
export const LONGEST_START = 256 * 1024

/** The first bytes of a file, one character for each. */
export function readStart(path: string, length = 1024): string {
  room ??= Buffer.allocUnsafe(LONGEST_START)
  const file = openSync(path, 'r')
  try {
    return room.toString('latin1', 0, readSync(file, room, 0, length, 0))
  } finally {
    closeSync(file)
  }
}

/** A folder's files. A compressed copy counts as its original, and a missing folder has none. */
export function builtFiles(folder: string, base?: string): BuiltFile[] {
  const names = new Set(existsSync(folder) ? servedNames(folder) : [])
  const byOriginal = groupBy(names, (name) => {
    const original = uncompressedName(name)
    return hasHtmlName(original) || names.has(original) ? original : name
  })
  const root = basePath(base)
  return [...byOriginal].map(([name, versions]) => ({
    name,
    kind: kindOfFile(folder, name),
    urls: urlsOf(name, root),
    versions,
  }))
}

export const isContent = ({ kind }: Pick<BuiltFile, 'kind'>): boolean => ['page', 'document', 'other'].includes(kind)

export const isListable = ({ kind }: BuiltFile): boolean => kind === 'page' || kind === 'document'

/** The paths that static hosts serve a file at, the usual one first. */
export function urlsOf(name: string, base: string): [string, ...string[]] {
  const url = base + encodePattern(name.replace(/[\p{Cc} "#<>?\\`{}]|%(?![\dA-Fa-f]{2})/gu, encodeURIComponent))
  if (!hasHtmlName(name)) return [url]
  const folder = /^(.*\/)index\.html?$/i.exec(url)?.[1]
  // Not "/a/index.html": a pattern such as "/*.html$" would then catch every page.
  if (folder) return folder === '/' ? [folder] : [folder, folder.slice(0, -1)]
  return [url.replace(/\.html?$/i, ''), url]
}

/** Patterns for the pages and documents of a folder that is published as it is. */
export const listablePathsIn = (folder: string, base?: string): string[] =>
  builtFiles(folder, base)
    .filter(isListable)
    .flatMap(({ urls }) => urls.map((url) => `${url}$`))

/** The folder for the origin's root, where an output folder is named for the base, as `dist/docs` is for `/docs/`. */
export function rootAbove(folder: string, base: string): string | undefined {
  const [whole, nesting] = [join(folder, sep), join(sep, base, sep)]
  return nesting !== sep && whole.endsWith(nesting) ? whole.slice(0, -nesting.length) : undefined
}
