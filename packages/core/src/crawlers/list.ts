import type { Crawler, CrawlerFacts } from './crawler.js'
import { DETAILS } from './details.js'
import { type CrawlerName, crawlers } from './registry.js'

function withDetails({ token, purpose, ...matching }: CrawlerFacts): Crawler {
  const { operator, obeys = 'unknown', source = null } = DETAILS[token as CrawlerName]
  return { token, operator, purpose, obeys, ...matching, source }
}

/**
 * Every crawler that robotsmith knows.
 *
 * @example
 * crawlers.filter(({ purpose }) => purpose === 'ai-training').map(({ token }) => token)
 */
export const crawlersWithSources: readonly Crawler[] = /* @__PURE__ */ crawlers.map(withDetails)
