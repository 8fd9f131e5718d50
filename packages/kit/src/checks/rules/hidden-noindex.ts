import { quote } from '@robotsmith/core/diagnostics'
import { closesEverything, exactly, reopenHint, ruleText } from '@robotsmith/core/protocol'
import { addFinding, blockingRule, type CheckedSite, type Content, type PageVisit } from '../site.js'

export function hiddenPageNoindex(site: CheckedSite, { path }: PageVisit, { visitTo }: Content): void {
  const rule = blockingRule(site, path)
  // The config's own checks report a noindex rule that a disallow hides.
  if (!rule || site.noindexRuleAt?.(path) || !visitTo?.(path)?.noindexBy) return
  // Crawlers don't find a robots.txt under a base path, so a closed build there adds a noindex on purpose.
  if (site.base !== '/' && closesEverything(site.robots.obeyedBy(site.agent).rules)) return
  const message = `${quote(path)} is noindex, but ${quote(ruleText(rule))} keeps crawlers from seeing that.`
  addFinding(
    site,
    'noindex-hidden',
    path,
    message,
    `${reopenHint(rule.pattern, [exactly(path)])} The page can then drop out of the index.`,
    rule,
  )
}
