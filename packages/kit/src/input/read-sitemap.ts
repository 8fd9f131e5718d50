import { gunzipSync } from 'node:zlib'
import { xmlParser } from '../files/parsers.js'
import { decode } from './decode.js'

/** The limit of sitemaps.org, packed or not. */
export const MOST_SITEMAP_BYTES = 50 * 1024 * 1024

export interface SitemapFile {
  /** What messages call it. No two files share one. */
  name: string
  bytes: Buffer
  contentType?: string | null
}

/** Calls `onEntry` for each page or further sitemap. Throws where the file is malformed, having given what came before. */
export function readSitemap(
  { name, bytes, contentType }: SitemapFile,
  onEntry: (kind: 'page' | 'sitemap', location: string) => void,
): void {
  // The name doesn't say: a server may have unpacked a .gz, and a route may have no extension.
  const isPacked = bytes[0] === 0x1f && bytes[1] === 0x8b
  const text = decode(isPacked ? unpack(bytes) : bytes, contentType).trimStart()
  if (/^https?:\/\//i.test(text) || (/\.txt(\.gz)?$/i.test(name) && !text.startsWith('<'))) {
    for (const [line] of text.matchAll(/\S[^\r\n]*/g)) onEntry('page', line.trim())
    return
  }

  const parser = xmlParser()
  const open: string[] = []
  let location = ''
  const collect = (piece: string): void => {
    if (open.length === 3) location += piece
  }
  parser.on('opentag', (tag) => {
    open.push(tag.name.slice(tag.name.indexOf(':') + 1))
    location = ''
    // Feeds count as sitemaps, but list only a site's newest pages.
    if (!['urlset', 'sitemapindex', 'rss', 'feed'].includes(open[0] ?? '')) throw new Error('it is not a sitemap')
    if (open.length > 100) throw new Error('its elements nest too deep')
  })
  parser.on('text', collect)
  parser.on('cdata', collect)
  parser.on('closetag', () => {
    if (open.length === 3 && open[2] === 'loc')
      onEntry(open[0] === 'sitemapindex' ? 'sitemap' : 'page', location.trim())
    open.pop()
  })
  parser.write(text).close()
}

function unpack(bytes: Buffer): Buffer {
  try {
    return gunzipSync(bytes, { maxOutputLength: MOST_SITEMAP_BYTES })
  } catch (error) {
    throw error instanceof RangeError ? new Error('it unpacks to more than 50 MiB') : error
  }
}
