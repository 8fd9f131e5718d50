import { join } from 'node:path'
import { filesIn, urlsOf } from '../output-files.js'

export interface Output {
  /** The folder that is served at the base path. */
  folder: string
  /** The folder that is served at the origin's root, where that is another. */
  originFolder?: string
  /** What answers a URL that has no file: nothing, the app's index.html, a server that we add to, or one that we can't see. */
  otherUrls: 'missing' | 'app' | 'server' | 'unknown'
  /** Whether crawlers will find the file at the origin's root, despite a base path. */
  isFileAtRoot?: boolean
}

/** Where a file goes that hosts and crawlers look for at the origin's root. */
export const atOrigin = ({ folder, originFolder }: Output, name: string): string => join(originFolder ?? folder, name)

export interface Served {
  name: string
  urls: string[]
}

/** Files that no search engine lists. */
const SUPPORTING =
  /(^|\/)(robots\.txt|_headers|_redirects|__next\.[^/]*|\.[^/]*)$|^\.|\.([cm]?js|css|map|woff2?|[to]tf|wasm|webmanifest)$/i
/** Of the rest, those that are listed as pages are. */
export const DOCUMENT = /\.(pdf|docx?|xlsx?|pptx?|od[tsp]|rtf|epub)$/i

export function indexableFiles(folder: string, base: string): Served[] {
  const names = new Set(filesIn(folder))
  // Next exports each page's data beside it.
  const isPageData = (name: string): boolean => name.endsWith('.txt') && names.has(name.replace(/txt$/, 'html'))
  return [...names]
    .filter((name) => !SUPPORTING.test(name) && !isPageData(name))
    .map((name) => ({ name, urls: urlsOf(name, base) }))
}
