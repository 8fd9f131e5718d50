// docs/diagnostics.md is generated from the comments in this file and in lint/rules.
// Each is one line that says what the code means. The fix belongs in the message's hint.

/** Mistakes that stop the work. */
interface ErrorCodes {
  /** There is no `robots.config.*` in the site's folder. */
  'config-missing': true
  /** There are several `robots.config.*` files. */
  'config-ambiguous': true
  /** The config throws, exports nothing, imports what doesn't exist, has a key twice, or never finishes. */
  'config-failed': true
  /** The config has a misspelt key, or another generator's. */
  'unknown-key': true
  /** A value has the wrong type or is out of range, or a rule is `undefined`. */
  'invalid-value': true
  /** A path is empty, which crawlers read as no rule. */
  'path-empty': true
  /** A path has no leading `/`. */
  'path-relative': true
  /** A path is a full URL. */
  'path-url': true
  /** A path has a `#`, and crawlers drop what follows it. */
  'path-fragment': true
  /** A path has an invisible character, or is too long. */
  'path-unreadable': true
  /** `/*$` matches every URL. */
  'path-dollar': true
  /** A crawler's name isn't valid. */
  'agent-invalid': true
  /** A selector doesn't exist, or lacks its `@`. */
  'selector-unknown': true
  /** A crawler has both `block` and `allow: '/'`. */
  'block-conflict': true
  /** A key of `other` is a rule, a sitemap or an indexing rule. */
  'other-reserved': true
  /** A sitemap has no URL that crawlers can reach. It is only a warning where a later build may be given the URL. */
  'sitemap-unresolved': true
  /** A file is [too large](#limits). */
  'too-large': true
  /** An environment is declared wrongly. */
  'environment-invalid': true
  /** `domains` or `mirrors` hides your public site. */
  'site-closed': true
  /** An environment's name is unknown. */
  'environment-unknown': true
  /** Two settings name different environments. */
  'environment-conflict': true
  /** The build can't tell whether this is production. */
  'environment-unclear': true
  /** Turborepo could reuse another environment's build, or one with old rules. */
  'turbo-cache': true
  /** Nx could reuse another environment's build, or one with old rules. */
  'nx-cache': true
  /** The build doesn't fit the server's environment. */
  'environment-fixed': true
  /** The config needs [an answer for each request](middleware.md), and this build can't give one. */
  'per-request-needed': true
  /** A noindex would be built in, but may differ by environment or request. */
  'noindex-fixed': true
  /** Something else also makes `/robots.txt`. */
  'second-owner': true
  /** The framework needs another adapter. */
  'wrong-adapter': true
  /** A test under `expect` fails. */
  'expect-failed': true
  /** The file can't be written. */
  'output-failed': true
  /** An input can't be read. */
  'input-unreadable': true
  /** The file isn't plain text. */
  'file-encoding': true
  /** `/robots.txt` is a web page. */
  'web-page': true
  /** `import` can't keep the file's meaning. */
  'import-unproven': true
  /** The site's `/robots.txt` answers with an error, or redirects too often. */
  'http-status': true
  /** The live site differs from the config. */
  'site-differs': true
  /** The live home page has a noindex that the config doesn't ask for. */
  'site-noindexed': true
}

export type ErrorCode = keyof ErrorCodes

/** Checks that need more than a file's text, with their default severities. */
export const CHECKS = {
  /** A group with `inherit: false` drops a `block`. */
  'block-discarded': 'error',
  /** A disallow loses to an inherited wildcard or to `inherit: false`. */
  'disallow-defeated': 'warning',
  /** A closed environment lets search engines crawl its home page. */
  'environment-open': 'error',
  /** A public home page is noindex. A build stops if production's rules do that for Google or Bing. */
  'search-noindexed': 'warning',
  /** A path is outside the site's [base path](frameworks.md#base-paths). */
  'outside-base': 'warning',
  /** The file lands under the base path. */
  'file-under-base': 'warning',
  /** The framework's sitemap can't be listed. */
  'sitemap-unlisted': 'warning',
  /** A listed sitemap doesn't exist. */
  'sitemap-missing': 'warning',
  /** A rule for `/x/` misses the page `/x`. */
  'route-missed': 'warning',
  /** `/thanks` also matches `/thanksgiving`. */
  'prefix-catches': 'warning',
  /** A rule covers a page, but not its translation. */
  'locale-missed': 'warning',
  /** A link preview's image is blocked. */
  'card-image-blocked': 'warning',
  /** Next's proxy may redirect `/robots.txt`. */
  'middleware-catches': 'warning',
  /** A disallow keeps crawlers from seeing a noindex. */
  'noindex-hidden': 'warning',
  /** Bing stops reading `noarchive` and `nocache` on 1 March 2027. */
  'bing-rule-ending': 'warning',
  /** A noindex, or an exception to one, matches nothing that was built. */
  'noindex-unmatched': 'warning',
  /** The build [can't deliver](noindex.md#where-a-rule-cant-be-delivered) a noindex. */
  'noindex-undelivered': 'error',
  /** A blocked crawler is known to ignore robots.txt. */
  'block-ignored': 'info',
  /** `import` has kept a list of AI crawlers, which will go out of date. */
  'selector-available': 'info',
  /** `/robots.txt` is reached by a redirect. */
  'http-redirect': 'info',
  /** The file has the wrong type. */
  'http-content-type': 'warning',
  /** Cloudflare adds its own text to the file, and no crawler's answer changes. */
  'cloudflare-managed': 'info',
  /** The home page couldn't be read. */
  'home-unread': 'info',
  /** The home page is blocked. */
  'home-blocked': 'warning',
  /** The site redirects to another host. */
  'site-redirects': 'warning',
  /** A line that crawlers ignore became a comment. */
  'import-skipped': 'warning',
  /** Crawlers misread a line, and the config follows them. */
  'import-misread': 'warning',
  /** A sitemap lists a blocked URL. */
  'sitemap-url-blocked': 'warning',
  /** A sitemap lists a noindex page. */
  'sitemap-url-noindex': 'warning',
  /** A sitemap lists a URL that is relative, or on another scheme or host. */
  'sitemap-url-elsewhere': 'warning',
  /** A sitemap is on another site. */
  'sitemap-elsewhere': 'info',
  /** An open page needs a blocked script, style, image or preloaded data. */
  'resource-blocked': 'warning',
  /** A page or sitemap is malformed or too large, or its server fails. */
  'file-unreadable': 'warning',
  /** Only part of the site was checked, or part of a file with very many wildcards. */
  'limit-reached': 'info',
} as const

export type CheckCode = keyof typeof CHECKS

/** The default severities of the lint rules. They are listed here so that a server's bundle can leave the rules out. */
export const LINT_RULES = {
  'agent-cut': 'warning',
  'agent-misspelt': 'warning',
  'agent-overlap': 'warning',
  'assets-blocked': 'warning',
  'clean-param-syntax': 'warning',
  'colon-missing': 'warning',
  'content-signal-syntax': 'warning',
  'content-usage-syntax': 'warning',
  'delay-ignored': 'warning',
  'delay-syntax': 'warning',
  'groups-merged': 'warning',
  'host-directive': 'warning',
  'invisible-character': 'warning',
  'key-unknown': 'warning',
  'license-syntax': 'warning',
  'line-too-long': 'warning',
  'line-unreadable': 'warning',
  'noindex-directive': 'warning',
  'not-utf8': 'warning',
  'outside-group': 'error',
  'path-dollar': 'warning',
  'path-fragment': 'warning',
  'path-host': 'warning',
  'path-relative': 'error',
  'path-space': 'warning',
  'path-syntax': 'warning',
  'path-url': 'error',
  'rule-never-decides': 'warning',
  'search-blocked': 'warning',
  'several-agents': 'warning',
  'several-directives': 'error',
  'several-paths': 'warning',
  'shared-rules-lost': 'warning',
  'sitemap-blocked': 'warning',
  'sitemap-invalid': 'error',
  'sitemap-repeated': 'info',
  'wildcard-conflict': 'warning',
} as const

export type RuleCode = keyof typeof LINT_RULES

/** The codes that the config's `lint` key takes. */
export type LintCode = RuleCode | CheckCode

/** The checks whose findings are about a URL, so that the config can accept one of them with `except`. */
export const URL_CHECKS = [
  'assets-blocked',
  'card-image-blocked',
  'disallow-defeated',
  'file-unreadable',
  'home-blocked',
  'locale-missed',
  'noindex-hidden',
  'noindex-unmatched',
  'outside-base',
  'prefix-catches',
  'resource-blocked',
  'route-missed',
  'site-redirects',
  'sitemap-blocked',
  'sitemap-elsewhere',
  'sitemap-missing',
  'sitemap-url-blocked',
  'sitemap-url-elsewhere',
  'sitemap-url-noindex',
  'wildcard-conflict',
] as const satisfies LintCode[]

export type UrlCheckCode = (typeof URL_CHECKS)[number]
