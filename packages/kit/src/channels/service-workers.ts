// A service worker's list has a hash of each file that it caches. With a wrong one, the site may stop working offline.
import { createHash } from 'node:crypto'
import { join } from 'node:path'
import { encodePath } from '@robotsmith/core/protocol'
import { type BuiltFile, hasHtmlName } from '../files/built.js'
import { compressionOf, contentOf, uncompressedName } from '../files/compression.js'
import { replaceFile } from '../files/write.js'
import { retag } from './page-tags.js'
import { SCRIPT_NAME } from './script.js'

interface Format {
  /** The files that may hold such a list. */
  name: RegExp
  /** An entry, and its two parts, each in its second group. */
  entry: RegExp
  url: RegExp
  hash: RegExp
  algorithm: string
}

const WORKBOX: Format = {
  name: /\.[cm]?js$/i,
  entry: /\{[^{}]*\}/g,
  url: /\burl["']?\s*:\s*(["'`])(.*?)\1/,
  hash: /(revision["']?\s*:\s*["'`])([\da-f]{32})\b/,
  algorithm: 'md5',
}
const ANGULAR: Format = {
  name: /(^|\/)ngsw\.json$/,
  entry: /"[^"]*"\s*:\s*"[\da-f]{40}"/g,
  url: /(")(.*?)"/,
  hash: /(:\s*")([\da-f]{40})(?=")/,
  algorithm: 'sha1',
}

/**
 * Runs `mark`, and then gives each page's new hash to the lists that had its old one. A script of an earlier build
 * that a list names is kept from `mark`, and so stays: a worker doesn't install if one of its files is missing.
 */
export function withServiceWorkersUpdated<Result>(
  folder: string,
  files: BuiltFile[],
  mark: (files: BuiltFile[]) => Result,
): Result {
  const texts: string[] = []
  const updates = [WORKBOX, ANGULAR].flatMap((format) => {
    const lists = files.filter(({ name, versions }) => {
      const text = format.name.test(uncompressedName(name)) && contentOf(join(folder, versions[0]))?.toString('latin1')
      if (!text || !format.hash.test(text)) return false
      texts.push(text)
      return true
    })
    return lists.length > 0 ? updaterOf(folder, files, lists, format) : []
  })
  try {
    return mark(files.filter(({ name }) => !(SCRIPT_NAME.test(name) && texts.some((text) => text.includes(name)))))
  } finally {
    for (const update of updates) update()
  }
}

/** Notes the pages' hashes, and gives a function that brings the lists up to date. */
function updaterOf(folder: string, files: BuiltFile[], lists: BuiltFile[], format: Format): () => void {
  const hashOf = (bytes: Buffer): string => createHash(format.algorithm).update(bytes).digest('hex')
  const read = ({ versions }: BuiltFile): Buffer | undefined => contentOf(join(folder, versions[0]))
  const byHash = new Map<string, Set<BuiltFile>>()
  const byPath = new Map<string, BuiltFile>()
  for (const page of files) {
    const bytes = (page.kind === 'page' || hasHtmlName(page.name)) && read(page)
    if (!bytes) continue
    // A page may have been hashed before it got the marks that it has now.
    for (const hash of [bytes, retag(bytes, { rules: [] })].map(hashOf))
      byHash.set(hash, (byHash.get(hash) ?? new Set()).add(page))
    for (const url of page.urls) byPath.set(url, page)
    if (page.urls[0].endsWith('/')) byPath.set(page.urls[0] + page.name.replace(/.*\//, ''), page)
  }

  /** The list may have been made for a base path that we weren't told of. */
  const pageAt = (path: string): BuiltFile | undefined =>
    byPath.get(path) ?? (path.includes('/', 1) ? pageAt(path.slice(path.indexOf('/', 1))) : undefined)

  const renewed = (entry: string, list: BuiltFile): string =>
    entry.replace(format.hash, (whole, before: string, hash: string) => {
      const pages = byHash.get(hash)
      if (!pages) return whole
      // Pages with the same bytes may get different marks, so there the entry's URL decides.
      const url = Buffer.from(format.url.exec(entry)?.[2] ?? '', 'latin1').toString()
      const base = `http://localhost${list.urls[0]}`
      const named = URL.canParse(url, base) ? pageAt(encodePath(new URL(url, base).pathname)) : undefined
      const [page] = pages.size === 1 ? pages : [named]
      const bytes = page && pages.has(page) && read(page)
      return bytes ? before + hashOf(bytes) : whole
    })

  return () => {
    for (const list of lists)
      for (const version of list.versions) {
        const [text, compression] = [contentOf(join(folder, version))?.toString('latin1'), compressionOf(version)]
        const updated = text?.replace(format.entry, (entry) => renewed(entry, list))
        if (updated && updated !== text && compression)
          replaceFile(join(folder, version), compression.compress(Buffer.from(updated, 'latin1')))
      }
  }
}
