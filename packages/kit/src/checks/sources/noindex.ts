// What keeps a URL out of a crawler's results, in words for a message.
import { heededBy, keepsOutOfSearch } from '@robotsmith/core/generate'
import { type Instruction, isNoindex, pathOf, webUrl } from '@robotsmith/core/protocol'
import { rulesOfScript } from '../../channels/script.js'
import { blockingRule, type CheckedSite, ownPaths, type PageVisit } from '../site.js'

export type NoindexAt = (path: string) => string | undefined

export function noindexIn(
  { agent }: CheckedSite,
  instructions: Instruction[],
  place = 'robots meta tag',
): string | undefined {
  const heeded = instructions.filter(keepsOutOfSearch).filter(heededBy(agent))
  if (heeded.length === 0) return undefined
  return `${heeded.some(isNoindex) ? 'a noindex' : 'an unavailable_after that has passed'} in its ${place}`
}

/** The path of our script in a page, if the crawler may fetch it. */
export const scriptOf = (site: CheckedSite, visit: PageVisit): string | undefined =>
  ownPaths(site, visit, [visit.page?.script]).find((script) => !blockingRule(site, script))

/** The tags that our script would add, known without running it. */
export function readScript(site: CheckedSite, bytes?: Buffer): NoindexAt {
  const rulesAt = rulesOfScript(bytes?.toString() ?? '')
  const host = webUrl(site.origin)?.hostname ?? ''
  return (path) => noindexIn(site, rulesAt(host, pathOf(path)), 'robotsmith script')
}
