import type { Crawler, CrawlerFacts } from './crawler.js'
import { type CrawlerName, crawlers } from './registry.js'
import { SOURCES } from './sources.js'

const withSource = (facts: CrawlerFacts): Crawler => ({ ...facts, source: SOURCES[facts.token as CrawlerName] ?? null })

/**
 * Every crawler that robotsmith knows.
 *
 * @example
 * crawlers.filter(({ purpose }) => purpose === 'ai-training').map(({ token }) => token)
 */
export const crawlersWithSources: readonly Crawler[] = /* @__PURE__ */ crawlers.map(withSource)
