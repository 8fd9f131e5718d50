// docs/diagnostics.md is generated from the comments in this file and in lint/rules.

/** Mistakes that stop the work. */
interface ErrorCodes {
  /** No `robots.config.*` in the site's root, or no file at the given path. */
  'config-missing': true
  /** More than one `robots.config.*` in the site's root. */
  'config-ambiguous': true
  /** The config can't be loaded: it throws, exits, exports nothing, imports a name that doesn't exist, isn't UTF-8, or never resolves. */
  'config-failed': true
  /** A key that the config doesn't have, such as a misspelling or another generator's key. */
  'unknown-key': true
  /** A value of the wrong type, out of range, or with a line break or `#`. */
  'invalid-value': true
  /** An empty path, which crawlers read as "no rule". */
  'path-empty': true
  /** A path that starts with neither `/` nor `*`, and so matches nothing. */
  'path-relative': true
  /** A full URL where a path belongs. */
  'path-url': true
  /** A `#` in a path: crawlers drop the rest of the line. */
  'path-fragment': true
  /** A control character or an invisible one in a path, or a path longer than Google reads. */
  'path-unreadable': true
  /** `/*$`, which matches every URL. */
  'path-dollar': true
  /** A crawler name that is empty, a path, several names, or one that crawlers cut short. */
  'agent-invalid': true
  /** A selector that doesn't exist. */
  'selector-unknown': true
  /** A name that is both in `block` and given `allow: '/'`. */
  'block-conflict': true
  /** A key of `other` that crawlers would read as `User-agent`, `Allow`, `Disallow` or `Sitemap`, or that belongs in `indexing`. */
  'other-reserved': true
  /** A relative sitemap with no usable `site`, or a sitemap that crawlers can't reach or that is too long for a line. */
  'sitemap-unresolved': true
  /** A file past 500 KiB, or an input past 10 MiB. */
  'too-large': true
  /** An environment that is declared wrongly, such as without its `access`. */
  'environment-invalid': true
  /** `domains` gives the host of `site` an environment that is not public. */
  'site-closed': true
  /** An environment name that is neither built in nor declared. */
  'environment-unknown': true
  /** Two pieces of evidence name different environments. */
  'environment-conflict': true
  /** The evidence doesn't say whether this is production. */
  'environment-unclear': true
  /** Turborepo's cache key lacks `ROBOTS_ENV` or what decides the environment, or a task in CI has no `ROBOTS_ENV`. */
  'turbo-cache': true
  /** The same, for Nx. */
  'nx-cache': true
  /** A server is asked for an environment that doesn't fit what was baked into its build. */
  'environment-fixed': true
  /** The set-up needs the file to be served per request, and it isn't, or can't be. */
  'per-request-needed': true
  /** A noindex that differs between environments would be baked into a build that serves several. */
  'noindex-fixed': true
  /** Something else in the project also makes `/robots.txt`. */
  'second-owner': true
  /** The framework needs another of robotsmith's adapters than the one that it was given. */
  'wrong-adapter': true
  /** An `expect` doesn't hold. */
  'expect-failed': true
  /** The file can't be written. */
  'output-failed': true
  /** A file, folder or URL can't be read, or isn't what the command takes. */
  'input-unreadable': true
  /** A file that is UTF-16, binary or rich text, in which crawlers see no rules. */
  'file-encoding': true
  /** A web page where robots.txt should be. */
  'web-page': true
  /** `import` can't show that its config means the same as the file. */
  'import-unproven': true
  /** A site's `/robots.txt` answers with an error, or redirects too often. */
  'http-status': true
  /** A site doesn't serve what the config gives for that environment. */
  'site-differs': true
  /** The home page of a public environment is served with a noindex that the config doesn't ask for. */
  'site-noindexed': true
}

export type ErrorCode = keyof ErrorCodes

/** Checks that need more than a file's text, with their default severities. */
export const CHECKS = {
  /** A group with `inherit: false` discards a `block` that reaches its crawler by name, selector or fallback. */
  'block-discarded': 'error',
  /** A disallow for a crawler or an environment loses to an inherited wildcard, or to a later `inherit: false`. */
  'disallow-defeated': 'warning',
  /** A closed environment lets `*` or a search engine crawl its home page. */
  'environment-open': 'error',
  /** The home page of production, or of another public environment, is noindex. */
  'search-noindexed': 'warning',
  /** A rule or sitemap lies outside the site's base path. Paths are never prefixed. */
  'outside-base': 'warning',
  /** The file lands under the base path, where crawlers don't look. */
  'file-under-base': 'warning',
  /** The framework makes a sitemap, but it can't be listed. */
  'sitemap-unlisted': 'warning',
  /** A sitemap on this site is named, but the build doesn't serve it. */
  'sitemap-missing': 'warning',
  /** A disallow or a noindex of `/x/` misses the route `/x`. */
  'route-missed': 'warning',
  /** A disallow or a noindex of one page, `/thanks`, also matches its neighbour, `/thanksgiving`. */
  'prefix-catches': 'warning',
  /** A disallow or a noindex covers `/x`, but not the same page in another locale, `/fr/x`. */
  'locale-missed': 'warning',
  /** A link-preview crawler may fetch a page, but not the route or file of its card image, such as `/api/og`. */
  'card-image-blocked': 'warning',
  /** A Next middleware or proxy runs for `/robots.txt`, and may redirect it. */
  'middleware-catches': 'warning',
  /** A disallow keeps crawlers from seeing a noindex. */
  'noindex-hidden': 'warning',
  /** A noindex pattern matches nothing in a static build. */
  'noindex-unmatched': 'warning',
  /** This build has no way to deliver a noindex. Turn it off only if your own server sends the header. */
  'noindex-undelivered': 'error',
  /** `check`: a crawler that is blocked by name is known not to obey robots.txt. The middleware's `enforce` option refuses it. */
  'block-ignored': 'info',
  /** `check`: the file is reached through redirects. */
  'http-redirect': 'info',
  /** `check`: the file is not served as `text/plain`. */
  'http-content-type': 'warning',
  /** `check`: the home page is missing, needs a login or redirects to another site, and was not checked. */
  'home-unread': 'info',
  /** `audit` and `check`: the home page, or a page that it redirects to, is blocked. */
  'home-blocked': 'warning',
  /** `audit` and `check`: the site's public URL redirects to another host. */
  'site-redirects': 'warning',
  /** `import`: a line that crawlers ignore became a comment. */
  'import-skipped': 'warning',
  /** `import`: crawlers read a line otherwise than it looks, and the config follows them. */
  'import-misread': 'warning',
  /** `audit`: a sitemap lists a URL that is blocked. */
  'sitemap-url-blocked': 'warning',
  /** A sitemap lists a page that is noindex. */
  'sitemap-url-noindex': 'warning',
  /** `audit`: a sitemap lists a URL on another scheme or host, or one that is not absolute. */
  'sitemap-url-elsewhere': 'warning',
  /** `audit`: a sitemap is on another site, and was not read. */
  'sitemap-elsewhere': 'info',
  /** `audit` and `check`: an open page needs a script, style, image, icon or preloaded `fetch` that is blocked. */
  'resource-blocked': 'warning',
  /** `audit` and `check`: a page or sitemap is malformed or too large, links out of the folder, or its server fails. */
  'file-unreadable': 'warning',
  /** `audit` and `check`: a running site has more pages, sitemaps or noindex rules than were asked for. */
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
