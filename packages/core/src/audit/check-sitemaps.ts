import { quote } from '../diagnostics/text.js'
import { webUrl } from '../protocol/encoding.js'
import { ruleText } from '../protocol/pattern.js'
import { fileAt } from './location.js'
import { attempt, blocking, type Site } from './site.js'
import { MOST_SITEMAP_BYTES, readSitemap } from './sitemap.js'

/** The most that an index may list. */
const MOST_SITEMAPS = 50_000

export function checkSitemaps(site: Site, listed: string[], isNoindex: (path: string) => boolean): void {
  const { folder, base, origin, report } = site
  // A set grows as it is walked, and so ends even where an index lists itself.
  const waiting = new Set(listed)
  const done = new Set<string>()
  for (const location of waiting) {
    const url = webUrl(location)
    if (url && (url.origin !== origin || !url.pathname.startsWith(base))) {
      report(
        'sitemap-elsewhere',
        location,
        `The sitemap ${quote(location)} is not in this folder's part of the web, and was not read.`,
        'If it should be, give --site.',
      )
      continue
    }
    const name = url && fileAt(folder, base, url.pathname)
    if (!name) {
      report(
        'sitemap-missing',
        location,
        `The sitemap ${quote(location)} is named, but ${url ? 'is not in the folder' : 'is not an absolute URL'}.`,
        'Build it, or correct the line that names it.',
      )
      continue
    }
    const hiding = blocking(site, location)
    if (hiding)
      report(
        'sitemap-url-blocked',
        location,
        `The sitemap ${quote(location)} is itself blocked by ${quote(ruleText(hiding))}.`,
        'Allow it.',
        hiding,
      )
    if (done.has(name)) continue
    done.add(name)
    attempt(site, location, () =>
      readSitemap(name, folder.read(name, MOST_SITEMAP_BYTES), (kind, entry) => {
        if (kind === 'page') checkListedPage(site, entry, name, isNoindex)
        // A copy, since a slice would keep the whole file in memory.
        else if (waiting.size < MOST_SITEMAPS) waiting.add(Buffer.from(entry).toString())
      }),
    )
  }
}

function checkListedPage(site: Site, entry: string, sitemap: string, isNoindex: (path: string) => boolean): void {
  const url = webUrl(entry)
  if (!url || url.origin !== site.origin) return
  const path = url.pathname + url.search
  const rule = blocking(site, path)
  if (rule)
    site.report(
      'sitemap-url-blocked',
      url.href,
      `${quote(path)} is in ${quote(sitemap)}, but ${quote(ruleText(rule))} blocks it.`,
      'Narrow the rule, or take the page out of the sitemap.',
      rule,
    )
  else if (isNoindex(url.pathname))
    site.report(
      'sitemap-url-noindex',
      url.href,
      `${quote(path)} is in ${quote(sitemap)}, but is noindex.`,
      'Take the page out of the sitemap, or remove its noindex.',
    )
}
