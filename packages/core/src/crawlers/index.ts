// The known crawlers. Other packages use only what is listed here.
export type { Purpose } from './crawler.js'
export { REVIEWED_ON } from './details.js'
export { CRAWLER_WORD } from './header.js'
export { crawlersWithSources } from './list.js'
export { crawlers, expand, findCrawler, SELECTORS, selectorsOf, USAGE_TOKEN } from './registry.js'
