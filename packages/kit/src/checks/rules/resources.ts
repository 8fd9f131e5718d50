// What a page needs, and a crawler that may fetch the page may not.
import { listSome, quote } from '@robotsmith/core/diagnostics'
import { exactly, reopenHint, ruleText } from '@robotsmith/core/protocol'
import { addFinding, blockingRule, type CheckedSite, ownPaths, type PageVisit } from '../site.js'

export const PREVIEW_CRAWLERS = ['Twitterbot', 'facebookexternalhit', 'LinkedInBot']

/** Google fetches the icon with its crawler for images. */
export const iconAgentOf = ({ agent }: CheckedSite): string => (/^googlebot$/i.test(agent) ? 'Googlebot-Image' : agent)

export function blockedResources(site: CheckedSite, visit: PageVisit): void {
  const { page, path } = visit
  if (!page || blockingRule(site, path)) return
  for (const needed of ownPaths(site, visit, page.resources)) {
    const rule = blockingRule(site, needed)
    if (!rule) continue
    const message = `The file ${quote(needed)} is blocked by ${quote(ruleText(rule))}, and the open page ${quote(path)} needs it.`
    addFinding(
      site,
      'resource-blocked',
      needed,
      message,
      `${reopenHint(rule.pattern, [exactly(needed)])} Search engines judge a page as they can render it.`,
      rule,
    )
  }
  for (const icon of ownPaths(site, visit, page.icons)) {
    const rule = blockingRule(site, icon, iconAgentOf(site))
    if (!rule) continue
    const message = `The file ${quote(icon)} is the icon of ${quote(path)}, but ${quote(ruleText(rule))} blocks it for ${iconAgentOf(site)}.`
    addFinding(
      site,
      'resource-blocked',
      icon,
      message,
      `${reopenHint(rule.pattern, [exactly(icon)])} Otherwise search results may show the site without its icon.`,
      rule,
    )
  }
}

export function blockedCardImages(site: CheckedSite, visit: PageVisit): void {
  const { page, path } = visit
  if (!page) return
  const { og, twitter } = page.cards
  // X takes og:image only where there is no twitter:image.
  const imagesFor = (agent: string): string[] =>
    ownPaths(site, visit, agent === 'Twitterbot' && twitter.size > 0 ? twitter : og)
  const asking = PREVIEW_CRAWLERS.filter((agent) => !blockingRule(site, path, agent))
  const images = asking.map((agent) => new Set(imagesFor(agent)))
  for (const image of ownPaths(site, visit, [...og, ...twitter])) {
    const kept = asking.filter((agent, at) => images[at]?.has(image) && blockingRule(site, image, agent))
    const rule = kept[0] && blockingRule(site, image, kept[0])
    if (!rule) continue
    const message = `The file ${quote(image)} is the link-preview image of ${quote(path)}, but ${quote(ruleText(rule))} blocks it for ${listSome(kept)}.`
    addFinding(
      site,
      'card-image-blocked',
      image,
      message,
      `${reopenHint(rule.pattern, [exactly(image)])} Otherwise shared links to the page will show no image.`,
      rule,
    )
  }
}
