import { type Diagnostic, finding, mistake, quote } from '@robotsmith/core/diagnostics'
import { closesEverything, ruleText } from '@robotsmith/core/protocol'
import { addFinding, blockingRule, type CheckedSite, type PageVisit } from '../site.js'

export function blockedHome(site: CheckedSite, { via = [], path }: PageVisit): undefined {
  const blocked = [...via, path].find((each) => blockingRule(site, each))
  const rule = blocked && blockingRule(site, blocked)
  const isFirst = blocked === (via[0] ?? path)
  // A file that closes the whole site does so on purpose.
  if (!rule || (isFirst && site.isLinted) || closesEverything(site.robots.obeyedBy(site.agent).rules)) return
  const message = `The home page ${isFirst ? 'is' : 'redirects to'} ${quote(blocked)}, which ${quote(ruleText(rule))} blocks.`
  addFinding(
    site,
    'home-blocked',
    blocked,
    message,
    'Narrow the rule, or search engines will not read the home page.',
    rule,
  )
}

const CAUSES =
  "If this is the live site, look for the noindex in its code, its platform's settings and its CDN. Platforms add one to a deployment's own URL, so check the public one."

export function noindexOnHomePage(site: CheckedSite, { path, page, noindexBy }: PageVisit): Diagnostic | undefined {
  const { origin, stated, build, isLinted } = site
  const url = origin + path
  if (site.noindexRuleAt?.(path)) return stated && !noindexBy ? missingNoindex(url, stated) : undefined
  // A blocked page's noindex is reported as hidden, and a built page that only redirects is often noindex on purpose.
  if (!noindexBy || (!isLinted && blockingRule(site, path)) || (build && page?.refresh)) return undefined
  const message = `The home page, ${quote(url)}, has ${noindexBy}, which keeps it out of search results.`
  if (stated)
    return mistake('site-noindexed', `${message} The config doesn't ask for that in ${quote(stated)}.`, CAUSES, { url })
  const ofSite = isLinted ? `${CAUSES} If it is a test copy, name its environment with --env.` : CAUSES
  return finding('search-noindexed', message, build ? 'Remove it from that page, or from its layout.' : ofSite, { url })
}

export const missingNoindex = (url: string, environment: string): Diagnostic =>
  mistake(
    'site-differs',
    `The config makes ${quote(url)} noindex in ${quote(environment)}, but it has no such header or tag, so it can appear in search results.`,
    'Check which environment this deployment was built for, that its server sends the X-Robots-Tag header, and that no proxy removes it.',
    { url },
  )
