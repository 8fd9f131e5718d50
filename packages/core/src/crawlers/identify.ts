import type { Crawler } from './crawler.js'
import { crawlerInHeader } from './header.js'
import { crawlersWithSources } from './list.js'

let byToken: Map<string, Crawler> | undefined

/**
 * The known crawler that a User-Agent header names, if any. Anyone can forge the header.
 *
 * @example
 * identify(request.headers.get('user-agent'))?.purpose // 'ai-training'
 */
export function identify(userAgentHeader: string | null | undefined): Crawler | undefined {
  const found = crawlerInHeader(userAgentHeader)
  if (!found) return undefined
  byToken ??= new Map(crawlersWithSources.map((crawler) => [crawler.token, crawler]))
  return byToken.get(found.crawler.token)
}
