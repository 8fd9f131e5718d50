import type { CrawlerName, Selector } from '../crawlers/registry.js'
import type { LintCode, UrlCheckCode } from '../diagnostics/codes.js'
import type { Variables } from '../environment/platforms.js'
import type { Access } from '../runtime/policy.js'

/** A list, or a single value. */
export type OneOrMany<T> = T | readonly (T | undefined)[]

/** A crawler's name, in any case, or a selector such as `@ai-training`. Names outside the registry work too. */
export type UserAgent = '*' | Selector | CrawlerName | (string & {})

/** Cloudflare's `Content-Signal`. A missing key says nothing. */
export interface ContentSignal {
  /** The pages that this is for, written as for `disallow`. By default it is for all. */
  paths?: OneOrMany<string>
  /** Whether content may go into a search index. */
  search?: boolean
  /** Whether content may be given to an AI model to answer with. */
  'ai-input'?: boolean
  /** Whether content may train AI models. */
  'ai-train'?: boolean
  /** How much may be kept and reused, from least to most. Cloudflare has this key on trial. */
  use?: 'immediate' | 'reference' | 'full'
}

/** The IETF draft's `Content-Usage`. A missing key says nothing. */
export interface ContentUsage {
  /** The pages that this is for, written as for `disallow`. By default it is for all. */
  paths?: OneOrMany<string>
  /** Whether content may train AI models. */
  'train-ai'?: boolean
  /** Whether content may be used by AI systems. */
  'ai-use'?: boolean
  /** Whether content may be used for search. */
  search?: boolean
}

/** What crawlers are told. At the top of a config these are the shared rules, which every group inherits. */
export interface Rules {
  /**
   * Paths that may be crawled despite a shorter `disallow`. In a group, also lifts the same inherited `disallow`.
   * @example '/search/help.html'
   */
  allow?: OneOrMany<string>
  /**
   * Paths not to crawl. Each is a prefix: `/jobs` also blocks `/jobs-report`. `*` is any text, and a final `$` ends
   * the URL. A blocked page can still be listed in search results.
   * @example ['/basket/', '/*.pdf$']
   */
  disallow?: OneOrMany<string>
  /** Seconds between requests. Bing honours it; Google and Yandex don't. */
  crawlDelay?: number
  /**
   * What content may be used for, as Cloudflare's `Content-Signal`. Each key of each path is inherited by itself.
   * @example [{ 'ai-train': false }, { paths: '/docs/', 'ai-train': true }]
   */
  contentSignal?: OneOrMany<ContentSignal>
  /**
   * What content may be used for, as the IETF draft's `Content-Usage`. Each key of each path is inherited by itself.
   * @example [{ 'train-ai': false }, { paths: '/docs/', 'train-ai': true }]
   */
  contentUsage?: OneOrMany<ContentUsage>
  /**
   * Any further directive.
   * @example { 'Request-rate': '1/10' }
   */
  other?: Readonly<Record<string, OneOrMany<string | number> | undefined>>
}

/** Rules for some crawlers, on top of the shared ones. */
export interface GroupConfig extends Rules {
  /** The crawlers or selectors that the group is for. `'*'` adds to the shared rules. */
  userAgent: OneOrMany<UserAgent>
  /** Text to write above the group. */
  comment?: string
  /**
   * `false` starts the group from nothing instead of from the shared rules.
   * @default true
   */
  inherit?: boolean
}

/** Yandex's `Clean-param`: URLs that differ only in these query parameters are one page. */
export interface CleanParam {
  /** The names of the parameters. */
  params: OneOrMany<string>
  /** Only for URLs that start with this path. */
  path?: string
}

/** Assertions on the generated file. One that fails stops the build. */
export interface Expectation {
  /**
   * The crawlers or selectors to test.
   * @default '*'
   */
  userAgent?: OneOrMany<UserAgent>
  /** Paths or URLs that they must be allowed to fetch. */
  allowed?: OneOrMany<string>
  /** Paths or URLs that they must be kept from. */
  blocked?: OneOrMany<string>
  /** Paths or URLs that they must be allowed to fetch, and that no rule may mark noindex. Without `userAgent`, this holds for Googlebot and bingbot too. */
  indexable?: OneOrMany<string>
}

/** Rules for the robots meta tag and `X-Robots-Tag`. They add up, and of two values the stricter wins. */
export interface IndexingConfig {
  /** The pages that the rule is for, written as for `disallow`. A path that names no query holds with any query. By default it is for all. */
  paths?: OneOrMany<string>
  /**
   * The pages that this rule leaves out. Other rules still hold for them.
   * @example '/members/join'
   */
  except?: OneOrMany<string>
  /** The crawlers or selectors that the rule is for. By default it is for all. */
  userAgent?: OneOrMany<UserAgent>
  /** Keep the page out of search results. */
  noindex?: boolean
  /** Don't follow the page's links. */
  nofollow?: boolean
  /** The same as `noindex` with `nofollow`. */
  none?: boolean
  /** Show no text or video preview of the page. */
  nosnippet?: boolean
  /** The most characters in a text preview. -1 is no limit. */
  'max-snippet'?: number
  /** The largest image preview. */
  'max-image-preview'?: 'none' | 'standard' | 'large'
  /** The most seconds in a video preview. -1 is no limit. */
  'max-video-preview'?: number
  /** Google: offer no translation of the page. */
  notranslate?: boolean
  /** Google: don't index the page's images. */
  noimageindex?: boolean
  /** Google: a noindex page may still be indexed as part of a page that embeds it. */
  indexifembedded?: boolean
  /**
   * Google: drop the page from the results after this date.
   * @example '2030-06-01'
   */
  unavailable_after?: string | Date
  /** Bing, from 1 February 2027: don't use the page in AI answers. `'disallowextended'` still lets Microsoft's own products. */
  'ai-grounding'?: 'disallow' | 'disallowextended'
  /** Bing, from 1 February 2027: don't train AI models on the page. */
  'ai-training'?: 'disallow'
  /** Bing, until 1 March 2027: don't use the page in chat answers or for training. Add `'ai-grounding'` and `'ai-training'`. */
  noarchive?: boolean
  /** Bing, until 1 March 2027: use only the page's title and snippet in chat answers. Add `'ai-grounding'`. */
  nocache?: boolean
  /** Asks that AI not use the page. Google and Bing ignore it. */
  noai?: boolean
  /** Asks that AI not use the page's images. Google and Bing ignore it. */
  noimageai?: boolean
}

/** The keys that describe one robots.txt. */
export interface FileConfig extends Rules {
  /**
   * The public URL, which relative sitemaps are resolved against.
   * Defaults to Astro's `site`, else to the production URL that Vercel or Netlify gives.
   * @example 'https://shop.example'
   */
  site?: string
  /**
   * Crawlers or selectors to keep off the whole site. `@ai-training` also takes it out of Gemini's answers.
   * @example ['@ai-training', 'AhrefsBot']
   */
  block?: OneOrMany<UserAgent>
  /** Rules for particular crawlers. Each group keeps the shared rules unless it says `inherit: false`. */
  groups?: OneOrMany<GroupConfig>
  /**
   * Absolute URLs, or references resolved against `site`: `/a.xml` from its origin, `a.xml` from its path and the
   * framework's base. Defaults to the sitemap that Astro or Next makes; `[]` lists none.
   */
  sitemap?: OneOrMany<string>
  /** Text for the top of the file. It may have several lines. */
  comment?: string
  /** Query parameters that Yandex should disregard. */
  cleanParam?: OneOrMany<CleanParam>
  /** The absolute URL of an RSL licence. */
  license?: OneOrMany<string>
  /**
   * Pages to keep out of search results, which `disallow` doesn't do: `true` for all, or paths written as for
   * `disallow`. Delivered as a header or a meta tag, not in robots.txt.
   */
  noindex?: boolean | OneOrMany<string>
  /**
   * What search engines may do with pages. Delivered as a header or a meta tag, not in robots.txt.
   * @example [{ 'max-image-preview': 'large' }, { paths: '/forum/', nofollow: true }]
   */
  indexing?: OneOrMany<IndexingConfig>
  /**
   * Assertions on this environment's file, run in every build.
   * @example { userAgent: 'Googlebot', allowed: '/', blocked: '/basket/7' }
   */
  expect?: OneOrMany<Expectation>
  /**
   * Changes the severity of checks, by their codes. `except` accepts a check's findings for some paths.
   * @example { 'assets-blocked': 'error', 'sitemap-missing': { except: '/learn/' } }
   */
  lint?: {
    readonly [Code in LintCode]?:
      | 'off'
      | 'warning'
      | 'error'
      | (Code extends UrlCheckCode ? { except: OneOrMany<string> } : never)
  }
}

export type { Access }

export interface EnvironmentConfig extends FileConfig {
  /**
   * The rules to start from.
   * - `'closed'`: nothing may be crawled. The default for `preview`, `staging`, `development` and `test`.
   * - `'public'`: production's, as for a second domain.
   * - `'noindex'`: search engines may crawl, and find every page noindex. This gets an indexed site out of Google.
   *
   * An environment of any other name must state it.
   */
  access?: Access
}

/** The web server that serves a static build. */
export interface WebServerConfig {
  /** Each build logs the file that it wrote, and the lines that the server's own config needs. */
  type: 'nginx' | 'caddy' | 'apache'
  /**
   * Crawlers or selectors that get 403 for a URL which robots.txt blocks for them. It goes by `User-Agent`, so it stops
   * only crawlers that say who they are.
   * @example '@ai'
   */
  enforce?: OneOrMany<UserAgent>
  /**
   * Where to write it, from the config's folder. Defaults to `robots.nginx.conf`, `robots.caddy`, or the output's
   * `.htaccess`.
   */
  file?: string
}

/** The top-level keys describe production. */
export interface RobotsConfig extends FileConfig {
  /** How other deployments differ. `preview`, `staging`, `development` and `test` exist without being declared. */
  environments?: {
    readonly [Name in 'preview' | 'staging' | 'development' | 'test' | (string & {})]?: EnvironmentConfig
  }
  /**
   * The git branch of your live site. CI then builds a branch such as `develop` as staging. On platforms that give only
   * a branch (Cloudflare, Amplify), every other branch is a preview.
   * @example 'main'
   */
  productionBranch?: OneOrMany<string>
  /**
   * For a site whose staging copy may look just like production. Unless `ROBOTS_ENV` or the platform says which this
   * is, a build stops, and a server answers 503 for robots.txt.
   */
  requireEnvironment?: boolean
  /**
   * For a file served per request, or by `webServer`: the environment of each domain. `'*'` is required, and stands for all the rest.
   * @example { 'shop.example': 'production', '*.preview.example': 'preview', '*': 'staging' }
   */
  domains?: Readonly<Record<string, string | undefined>>
  /**
   * Hosts that serve a copy of production. Every response there is noindex. Don't list one that your proxy or CDN
   * fetches from, since it would pass the header on.
   * @example '*.vercel.app'
   */
  mirrors?: OneOrMany<string>
  /**
   * Has a static build also write config for your web server, which then sends the indexing rules as a header, follows
   * `domains`, and can refuse crawlers.
   * @example { type: 'nginx', enforce: '@ai' }
   */
  webServer?: WebServerConfig
}

export interface ConfigContext {
  /** The environment variables. In builds and commands, those of `.env` files too. */
  env: Variables
  /** The domain that was asked for, in lower case and without its port. Set only per request. */
  host?: string
}

export type ConfigFunction = (context: ConfigContext) => RobotsConfig | Promise<RobotsConfig>

/** What `robots.config.ts` exports. */
export type ConfigInput = RobotsConfig | ConfigFunction
