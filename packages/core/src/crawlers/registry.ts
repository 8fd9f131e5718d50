import type { CrawlerEntry, CrawlerFacts, Purpose } from './crawler.js'
import { ENTRIES } from './entries.js'

export type CrawlerName = { [Each in Purpose]: keyof (typeof ENTRIES)[Each] }[Purpose]
export type Selector = '@ai' | `@${Exclude<Purpose, 'other'>}`

/** Every known crawler. list.ts adds the details, for the public list. */
export const crawlers: readonly CrawlerFacts[] = Object.entries(ENTRIES).flatMap(([purpose, entries]) =>
  Object.entries<CrawlerEntry>(entries).map(([token, entry]) => ({
    token,
    purpose: purpose as Purpose,
    fallback: [],
    ignoresWildcard: false,
    crawlDelay: null,
    ...entry,
  })),
)

export const SELECTORS: readonly Selector[] = [
  '@search',
  '@ai',
  '@ai-training',
  '@ai-search',
  '@ai-user',
  '@ads',
  '@social',
  '@seo',
  '@archive',
]

/** Not a crawler: rules under this name state whether content may train AI (draft-kelley-aipref-training-preference-signal). */
export const USAGE_TOKEN = '__usage_ai-training'

const byName = new Map(crawlers.map((crawler) => [crawler.token.toLowerCase(), crawler]))

export const findCrawler = (name: string): CrawlerFacts | undefined => byName.get(name.toLowerCase())

/** The selectors that reach a purpose, widest first. */
export function selectorsOf(purpose: Purpose): string[] {
  return purpose.startsWith('ai-') ? ['@ai', `@${purpose}`] : [`@${purpose}`]
}

/** The tokens that a selector stands for. Any other name stands for itself. */
export function expand(name: string): string[] {
  if (!name.startsWith('@')) return [name]
  return crawlers.filter(({ purpose }) => selectorsOf(purpose).includes(name)).map(({ token }) => token)
}

/** Whether a text is a known crawler or a selector. */
export const isCrawlerName = (name: string): boolean =>
  findCrawler(name) !== undefined || SELECTORS.some((selector) => selector === name.toLowerCase())

export const isSearchEngine = (name: string): boolean =>
  name.toLowerCase() === '@search' || findCrawler(name)?.purpose === 'search'
