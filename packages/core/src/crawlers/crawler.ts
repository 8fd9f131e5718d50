export type Purpose =
  'search' | 'ai-training' | 'ai-search' | 'ai-user' | 'ads' | 'social' | 'seo' | 'archive' | 'other'

/** A crawler of the registry. */
export interface Crawler {
  /** Its name in a `User-agent` line. */
  token: string
  operator: string
  /** What it crawls for. Model-labelled. */
  purpose: Purpose
  /** Whether it obeys robots.txt, by its operator's account or a public list's. */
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

/** What matching and generating need to know of a crawler. */
export type CrawlerFacts = Omit<Crawler, keyof CrawlerDetails>

/** An entry leaves out what is usual or unknown. */
export type CrawlerEntry = Partial<Pick<Crawler, 'fallback' | 'ignoresWildcard' | 'crawlDelay'>>

/** What only people need to know of a crawler. `obeys` and `source` are left out where they are unknown. */
export type CrawlerDetails = Pick<Crawler, 'operator'> & Partial<Pick<Crawler, 'obeys' | 'source'>>
