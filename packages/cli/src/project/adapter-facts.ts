// Astro and Next tell their adapter of their sitemaps, and of the site's address. The command can't ask them, and it
// replaces the adapter's file. So it takes those facts from that file.
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { parse } from '@robotsmith/core/protocol'
import { servedNames } from '@robotsmith/kit/files/built'
import { isFile } from '@robotsmith/kit/files/paths'
import type { Site } from '@robotsmith/kit/site/site'
import { mayListSitemaps } from './config-file.js'

export function factsFromAdapter(folder: string): Pick<Site, 'url' | 'sitemaps'> {
  const file = join(folder, 'robots.txt')
  const listed = mayListSitemaps() && isFile(file) ? parse(readFileSync(file, 'utf8')).sitemaps : []
  // Longest first, so that blog/sitemap.xml isn't taken for sitemap.xml under the base /blog/.
  const names = listed.length > 0 ? servedNames(folder).sort((a, b) => b.length - a.length) : []
  const inFolder = listed.flatMap((url) => {
    const name = names.find((each) => url.endsWith(`/${each}`))
    return name ? { url, site: url.slice(0, -name.length) } : []
  })
  return { url: inFolder[0]?.site, sitemaps: () => inFolder.map(({ url }) => url) }
}
