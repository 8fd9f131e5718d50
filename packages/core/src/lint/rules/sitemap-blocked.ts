import { quote } from '../../diagnostics/text.js'
import { pathOf, webUrl } from '../../protocol/encoding.js'
import { reopenHint } from '../../protocol/path-hints.js'
import { ruleText } from '../../protocol/pattern.js'
import { mayCrawlSomePage } from '../open-pages.js'
import type { LintRule } from '../rule.js'

const SITEMAP_READERS = ['Googlebot', 'bingbot']
const FILE_HOST = /(^|[.-])(cdn\d*|static|storage|s3|blob|cloudfront)[.-]/

/** A listed sitemap is blocked. */
export const sitemapBlocked: LintRule = ({ file, origin, home }, report) => {
  const paths = ownSitemaps(file.sitemaps, origin)
  if (paths.length === 0) return
  const readers = SITEMAP_READERS.filter((name) => mayCrawlSomePage(file.obeyedBy(name), home))
  for (const path of paths) {
    const blocked = readers.filter((name) => !file.match(name, path).allowed)
    const rule = blocked[0] && file.match(blocked[0], path).rule
    if (rule)
      report({
        line: rule.line,
        url: path,
        message: `${quote(ruleText(rule))} blocks the sitemap ${quote(path)}, so ${blocked.join(' and ')} can't read it.`,
        hint: reopenHint(rule.pattern, [`${path}$`]),
      })
  }
}

/** A sitemap on another host is under that host's rules. Where the site is unknown, only a sole host is taken for it. */
function ownSitemaps(sitemaps: string[], origin: string | undefined): string[] {
  const urls = sitemaps.flatMap((sitemap) => webUrl(sitemap) ?? [])
  const hosts = new Set(urls.map(({ host }) => host).filter((host) => !FILE_HOST.test(host)))
  const own = urls.filter((url) => (origin ? url.origin === origin : hosts.size === 1 && hosts.has(url.host)))
  return [...new Set(own.map(({ href }) => pathOf(href)))]
}
