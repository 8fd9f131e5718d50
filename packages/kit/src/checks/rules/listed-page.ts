import { quote } from '@robotsmith/core/diagnostics'
import { ruleText } from '@robotsmith/core/protocol'
import { addFinding, blockingRule, type CheckedSite, type Content, type Listed } from '../site.js'

/** A sitemap should list only pages of this site that search engines may read and show. */
export function listedPage(site: CheckedSite, { url, path, sitemap, hasOwnPages }: Listed, { visitTo }: Content): void {
  const but = (at: string, fault: string): string => `The page ${quote(at)} is in ${quote(sitemap)}, but ${fault}.`
  if (!path) {
    const message = but(url, `is not a URL on ${site.origin || 'this site'}, so search engines may ignore it`)
    const hint = hasOwnPages
      ? "Take it out of the sitemap, which may list only this site's pages. If it is one of those, list it by its full URL on this site."
      : `Give the sitemap's generator the site's public URL. If this is that URL, give it ${site.build ? "as the config's site" : 'to the audit with --site'}.`
    // A relative URL is named as it is written.
    addFinding({ ...site, origin: '' }, 'sitemap-url-elsewhere', url, message, hint)
    return
  }
  const rule = blockingRule(site, path)
  if (rule) {
    const hint = 'Narrow the rule, or take the page out of the sitemap.'
    addFinding(site, 'sitemap-url-blocked', path, but(path, `${quote(ruleText(rule))} blocks it`), hint, rule)
    return
  }
  const hiding = site.build && site.noindexRuleAt?.(path)
  const found = hiding ? undefined : visitTo?.(path)
  const at = found?.path ?? path
  if (!hiding && (!found?.noindexBy || blockingRule(site, at))) return
  const fault = hiding ? 'this rule makes it noindex' : `has ${found?.noindexBy}`
  const hint = hiding
    ? 'Take such pages out of the sitemap. indexable(config) from robotsmith is a filter for that.'
    : 'Take the page out of the sitemap, or remove its noindex.'
  addFinding(site, 'sitemap-url-noindex', at, but(at, fault), hint, hiding)
}
