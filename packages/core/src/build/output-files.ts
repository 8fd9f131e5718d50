import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import { encodePattern } from '../protocol/encoding.js'

/** The regular files under a folder, as `a/b.html`. Links are never followed, and are passed to `onLink`. */
export function* filesIn(folder: string, onLink?: (name: string) => void, prefix = ''): Generator<string> {
  const entries = readdirSync(join(folder, prefix), { withFileTypes: true })
  for (const entry of entries.sort((a, b) => (a.name < b.name ? -1 : 1))) {
    const name = prefix + entry.name
    if (entry.isDirectory()) yield* filesIn(folder, onLink, `${name}/`)
    else if (entry.isFile()) yield name
    else if (entry.isSymbolicLink()) onLink?.(name)
  }
}

export const isPage = (name: string): boolean => /\.html?$/i.test(name)

/** The paths that static hosts serve a file at, the usual one first. */
export function urlsOf(name: string, base: string): [string, ...string[]] {
  const url = base + encodePattern(name.replace(/[ "#<>?`{}]|%(?![\da-f]{2})/gi, encodeURIComponent))
  if (!isPage(name)) return [url]
  const folder = /^(.*\/)index\.html?$/i.exec(url)?.[1]
  // Not "/a/index.html": a pattern such as "/*.html$" would then catch every page.
  if (folder) return folder === '/' ? [folder] : [folder, folder.slice(0, -1)]
  return [url.replace(/\.html?$/i, ''), url]
}
