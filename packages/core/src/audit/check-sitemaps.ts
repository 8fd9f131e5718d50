import { quote } from '../diagnostics/text.js'
import { webUrl } from '../protocol/encoding.js'
import { ruleText } from '../protocol/pattern.js'
import { attempt, blocking, ownPath, type Site } from './site.js'
import { type OnEntry, readSitemap, type SitemapFile } from './sitemap.js'

/** Gets the sitemap at a URL of the site, or says how it is missing. It gives nothing for one that needs no reading. */
export type OpenSitemap = (url: URL) => Promise<SitemapFile | { missing: string } | undefined>

/** The most that an index may list. */
const MOST_SITEMAPS = 50_000

/** Checks the sitemaps that robots.txt names and all that they list. `onPage` gets each listed page of the site. */
export async function checkSitemaps(
  site: Site,
  open: OpenSitemap,
  onPage: (path: string, sitemap: string) => void,
): Promise<void> {
  // A set grows as it is walked, and so ends even where an index lists itself.
  const waiting = new Set(site.robots.sitemaps)
  for (const location of waiting) {
    const url = webUrl(location)
    if (url && !ownPath(site, url)?.startsWith(site.base)) {
      site.report(
        'sitemap-elsewhere',
        location,
        `The sitemap ${quote(location)} is not under ${quote((site.origin ?? '') + site.base)}, and was not read.`,
        "If it is this site's, give the site's public URL with --site.",
      )
      continue
    }
    const hiding = url && blocking(site, location)
    if (hiding)
      site.report(
        'sitemap-url-blocked',
        location,
        `The sitemap ${quote(location)} is itself blocked by ${quote(ruleText(hiding))}.`,
        'Add an allow for its path.',
        hiding,
      )
    await readNamedSitemap(site, open, location, (name) => (kind, entry) => {
      if (kind === 'page') {
        const path = checkListedPage(site, entry, name)
        if (path) onPage(path, name)
      }
      // A copy, since a slice would keep the whole file in memory.
      else if (waiting.size < MOST_SITEMAPS) waiting.add(Buffer.from(entry).toString())
    })
  }
}

/** Reads one sitemap of the site, and reports it if it is missing or malformed. */
export async function readNamedSitemap(
  { report }: Site,
  open: OpenSitemap,
  location: string,
  onEntryOf: (name: string) => OnEntry = () => () => {},
): Promise<void> {
  await attempt(report, location, async () => {
    const url = webUrl(location)
    const file = url ? await open(url) : { missing: 'is not an absolute URL' }
    if (!file) return
    if ('missing' in file)
      report(
        'sitemap-missing',
        location,
        `The sitemap ${quote(location)} is named, but ${file.missing}.`,
        'Make your site serve it, or correct the line that names it.',
      )
    else readSitemap(file, onEntryOf(file.name))
  })
}

/** Gives the entry's path, if it is on this site. */
function checkListedPage(site: Site, entry: string, sitemap: string): string | undefined {
  const url = webUrl(entry)
  const path = ownPath(site, url)
  if (!path) {
    // The copy lets go of the file, as above.
    const written = url?.href ?? Buffer.from(entry).toString()
    site.report(
      'sitemap-url-elsewhere',
      written,
      `${quote(written)} is in ${quote(sitemap)}, but is not a URL on ${site.origin}, so search engines may ignore it.`,
      "Give the sitemap's generator the site's public URL. If this is that URL, give it to the audit with --site.",
    )
    return undefined
  }
  const rule = blocking(site, path)
  if (rule)
    site.report(
      'sitemap-url-blocked',
      site.origin + path,
      `${quote(path)} is in ${quote(sitemap)}, but ${quote(ruleText(rule))} blocks it.`,
      'Narrow the rule, or take the page out of the sitemap.',
      rule,
    )
  return path
}

/** For a noindex page that a sitemap lists. One that is blocked has been reported as that. */
export function reportListedNoindex(site: Site, path: string, sitemap: string): void {
  if (!blocking(site, path))
    site.report(
      'sitemap-url-noindex',
      site.origin + path,
      `${quote(path)} is in ${quote(sitemap)}, but is noindex.`,
      'Take the page out of the sitemap, or remove its noindex.',
    )
}
