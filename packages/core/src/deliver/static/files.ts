import { existsSync, readdirSync, realpathSync, statSync } from 'node:fs'
import { join, sep } from 'node:path'
import { basePath } from '../../generate/sitemaps.js'
import { encodePattern } from '../../protocol/encoding.js'
import type { Routes } from '../adapter.js'
import type { BuiltFile } from '../indexing/planner.js'

/** The regular files under a folder, as `a/b.html`. Links are never followed, and are passed to `onLink`. */
export function* filesIn(folder: string, onLink?: (name: string) => void, prefix = ''): Generator<string> {
  const entries = readdirSync(join(folder, prefix), { withFileTypes: true })
  for (const entry of entries.sort((a, b) => (a.name < b.name ? -1 : 1))) {
    const name = prefix + entry.name
    // A site may be published from the project's own folder.
    if (name === 'node_modules' || name === '.git') continue
    if (entry.isDirectory()) yield* filesIn(folder, onLink, `${name}/`)
    else if (entry.isFile()) yield name
    else if (entry.isSymbolicLink()) onLink?.(name)
  }
}

/** All that a server would find in a folder. What is reached through a link comes last. */
export function servedNames(folder: string, above: string[] = []): string[] {
  const real = realpathSync(folder)
  if (above.some((each) => join(each, sep).startsWith(join(real, sep)))) return []
  const links: string[] = []
  const names = [...filesIn(folder, (name) => links.push(name))]
  const linked = links.flatMap((link) => {
    const target = existsSync(join(folder, link)) ? statSync(join(folder, link)) : undefined
    if (!target?.isDirectory()) return target ? link : []
    return servedNames(join(folder, link), [...above, real]).map((name) => `${link}/${name}`)
  })
  return names.concat(linked)
}

export const isPage = (name: string): boolean => /\.html?$/i.test(name)

/** Whether search engines list a file as they do a page. */
export const isListable = (name: string): boolean =>
  isPage(name) || /\.(pdf|docx?|xlsx?|pptx?|od[tsp]|rtf|epub)$/i.test(name)

/** Files that no search engine lists. */
const SUPPORTING =
  /(^|\/)(robots\.txt|_headers|_redirects|_payload\.json|__next\.[^/]*|\.[^/]*)$|^\.|\.([cm]?js|css|map|woff2?|[to]tf|wasm|webmanifest)$/i

/** The name of the file that a packed copy stands in for. */
export const unpackedName = (name: string): string => name.replace(/\.(gz|br|zst)$/i, '')

/** The files that a search engine could list. A packed copy counts as its original. */
export function indexableFiles(served: string[], base: string): BuiltFile[] {
  const all = new Set(served)
  const originals = served.map((name) => {
    const original = unpackedName(name)
    return isPage(original) || all.has(original) ? original : name
  })
  // Next exports each page's data beside it.
  const isPageData = (name: string): boolean => name.endsWith('.txt') && all.has(name.replace(/txt$/, 'html'))
  return [...new Set(originals)]
    .filter((name) => !SUPPORTING.test(name) && !isPageData(name))
    .map((name) => ({ name, urls: urlsOf(name, base) }))
}

/** The paths that static hosts serve a file at, the usual one first. */
export function urlsOf(name: string, base: string): [string, ...string[]] {
  const url = base + encodePattern(name.replace(/[\p{Cc} "#<>?\\`{}]|%(?![\da-f]{2})/giu, encodeURIComponent))
  if (!isPage(name)) return [url]
  const folder = /^(.*\/)index\.html?$/i.exec(url)?.[1]
  // Not "/a/index.html": a pattern such as "/*.html$" would then catch every page.
  if (folder) return folder === '/' ? [folder] : [folder, folder.slice(0, -1)]
  return [url.replace(/\.html?$/i, ''), url]
}

export function routesOfFiles(names: string[], base: string): Routes {
  const served = new Set(names.flatMap((name) => urlsOf(name, base)))
  return {
    pages: new Set(names.filter(isPage).map((name) => urlsOf(name, base)[0])),
    resources: names.filter((name) => !isPage(name)).map((name) => urlsOf(name, base)[0]),
    serves: (path) => served.has(path),
  }
}

/** The folder for the origin's root, where an output folder is named for the base, as `dist/docs` is for `/docs/`. */
export function rootAbove(folder: string, base: string): string | undefined {
  const [whole, nesting] = [join(folder, sep), join(sep, base, sep)]
  return nesting !== sep && whole.endsWith(nesting) ? whole.slice(0, -nesting.length) : undefined
}

const namesIfThere = (folder: string): string[] => (existsSync(folder) ? servedNames(folder) : [])

/** What a folder that is published as it is answers. */
export const routesIn = (folder: string, base?: string): Routes => routesOfFiles(namesIfThere(folder), basePath(base))

/** The paths of such a folder's pages and documents. */
export const listableUrlsIn = (folder: string, base?: string): string[] =>
  namesIfThere(folder)
    .filter(isListable)
    .flatMap((name) => urlsOf(name, basePath(base)))
