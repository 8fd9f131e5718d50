import { readFileSync } from 'node:fs'
import { basename } from 'node:path'
import { entriesMatching, isFile } from 'robotsmith/internal'
import { routerFolder } from './owners.js'

export interface Sitemaps {
  /** As references from the base path. */
  known: string[]
  /** Whether `generateSitemaps` makes more. */
  hasMore: boolean
}

/** The sitemaps of the app folder's own conventions. */
export function sitemapsIn(root: string): Sitemaps {
  const found: Sitemaps = { known: [], hasMore: false }
  const visit = (folder: string, prefix: string): void => {
    // A folder with a parameter, a private one and a slot have no fixed URL.
    for (const entry of entriesMatching(folder, /^[^[_@.]/)) {
      const name = basename(entry)
      if (name === 'sitemap.xml') found.known.push(prefix + name)
      else if (!isFile(entry)) visit(entry, name.startsWith('(') ? prefix : `${prefix}${name}/`)
      else if (!/^sitemap\.[jt]sx?$/.test(name)) continue
      else if (/^\s*export\b[^=(\n]*\bgenerateSitemaps\b|^\s*generateSitemaps,?$/m.test(readFileSync(entry, 'utf8')))
        found.hasMore = true
      else found.known.push(`${prefix}sitemap.xml`)
    }
  }
  visit(routerFolder(root, 'app'), '')
  return found
}
