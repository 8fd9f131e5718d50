export type Purpose =
  'search' | 'ai-training' | 'ai-search' | 'ai-user' | 'ads' | 'social' | 'seo' | 'archive' | 'other'

/** A crawler of the registry. */
export interface Crawler {
  /** Its name in a `User-agent` line. */
  token: string
  operator: string
  /** What it crawls for. Model-labelled. */
  purpose: Purpose
  /** Whether it obeys robots.txt, by its operator's account. */
  obeys: 'yes' | 'partly' | 'no' | 'unknown'
  /** The crawlers whose group it obeys when none names it, first choice first. */
  fallback: readonly string[]
  /** Whether it skips the `*` group. */
  ignoresWildcard: boolean
  /** Whether it honours `Crawl-delay`; `null` where that is unknown. */
  crawlDelay: boolean | null
  /** The operator's page about it. */
  source: string | null
}

export type CrawlerEntry = Pick<Crawler, 'token' | 'operator' | 'purpose' | 'obeys'> & Partial<Crawler>
