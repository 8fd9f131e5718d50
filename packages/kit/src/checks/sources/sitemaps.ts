// The walk through a site's sitemaps, however their files are fetched.
import { quote } from '@robotsmith/core/diagnostics'
import { pathOf, ruleText, webUrl } from '@robotsmith/core/protocol'
import { readSitemap, type SitemapFile } from '../../input/read-sitemap.js'
import { addFinding, attempt, blockingRule, type CheckedSite, type Listed, ownPath } from '../site.js'

/** The most that an index may list. */
const MOST_SITEMAPS = 50_000

/** Gives the URL and path of each sitemap on this site. It also reaches those that are added to the set on the way. */
export function* ownSitemaps(site: CheckedSite, waiting: Set<string>): Generator<[string, string]> {
  for (const location of waiting) {
    const url = webUrl(location)
    const path = ownPath(site, url)
    if (!url && !site.isLinted) missingSitemap(site, location, 'is not an absolute URL')
    else if (path?.startsWith(site.base)) {
      const rule = blockingRule(site, path)
      if (rule && !(site.isLinted && site.robots.sitemaps.includes(location))) {
        const message = `The sitemap ${quote(location)} is itself blocked by ${quote(ruleText(rule))}.`
        addFinding(site, 'sitemap-url-blocked', location, message, 'Add an allow for its path.', rule)
      }
      yield [location, path]
    } else if (!site.isLinted) {
      const message = `The sitemap ${quote(location)} is not under ${quote(site.origin + site.base)}, and was not read.`
      addFinding(
        site,
        'sitemap-elsewhere',
        location,
        message,
        "If it is this site's, give the site's public URL with --site.",
      )
    }
  }
}

export function missingSitemap(site: CheckedSite, location: string, how: string): undefined {
  // JSON's quotes keep a strange path text.
  const except = JSON.stringify(`${pathOf(location)}$`)
  const hint = site.build
    ? `Check its name. If a later step or another app makes it, accept that with lint: { 'sitemap-missing': { except: ${except} } }.`
    : 'Make your site serve it, or correct the line that names it.'
  const place = site.build?.file.sitemaps.find(({ value }) => value === location)
  addFinding(site, 'sitemap-missing', location, `The sitemap ${quote(location)} is named, but ${how}.`, hint, place)
}

/** The pages that a sitemap lists. The sitemaps that it lists go into `waiting`. */
export function listedIn(site: CheckedSite, location: string, file: SitemapFile, waiting: Set<string>): Listed[] {
  const listed: Listed[] = []
  attempt(site, location, () =>
    readSitemap(file, (kind, entry) => {
      const parsed = webUrl(entry)
      // The entry is copied, because a slice of a string keeps the whole file in memory.
      const url = parsed?.href ?? Buffer.from(entry).toString()
      const path = site.origin ? ownPath(site, parsed) : parsed && parsed.pathname + parsed.search
      if (kind === 'page') listed.push({ url, path, sitemap: file.name })
      else if (waiting.size < MOST_SITEMAPS) waiting.add(Buffer.from(entry).toString())
    }),
  )
  const hasOwnPages = listed.some(({ path }) => path)
  return listed.map((entry) => (entry.path ? entry : { ...entry, hasOwnPages }))
}
