// docs/diagnostics.md is generated from the comments in this file and in lint/rules.
// Each is one line: what the code means, then "Fix:" and what to do.

/** Mistakes that stop the work. */
interface ErrorCodes {
  /** There is no `robots.config.*` in the site's folder. Fix: Run `robotsmith init` there. In a Docker build, copy the config into the image. */
  'config-missing': true
  /** There are several `robots.config.*` files. Fix: Keep one. */
  'config-ambiguous': true
  /** The config throws, exports nothing, imports what doesn't exist, or never finishes. Fix: Correct the cause that the message names. */
  'config-failed': true
  /** The config has a misspelt key, or another generator's. Fix: Use the key that the message suggests. */
  'unknown-key': true
  /** A value has the wrong type or is out of range, or a rule is `undefined`. Fix: Give what the message asks for. */
  'invalid-value': true
  /** A path is empty, which crawlers read as no rule. Fix: Remove it. */
  'path-empty': true
  /** A path has no leading `/`. Fix: Add it. */
  'path-relative': true
  /** A path is a full URL. Fix: Give only its path. Remove a rule that is meant for another host. */
  'path-url': true
  /** A path has a `#`, and crawlers drop what follows it. Fix: Remove the rule. */
  'path-fragment': true
  /** A path has an invisible character, or is too long. Fix: Retype or shorten it. */
  'path-unreadable': true
  /** `/*$` matches every URL. Fix: For a dollar sign, write `/*$*`. */
  'path-dollar': true
  /** A crawler's name isn't valid. Fix: Give one name, with no version. */
  'agent-invalid': true
  /** A selector doesn't exist, or lacks its `@`. Fix: Correct its spelling. */
  'selector-unknown': true
  /** A crawler has both `block` and `allow: '/'`. Fix: Remove one. */
  'block-conflict': true
  /** A key of `other` is a rule, a sitemap or an indexing rule. Fix: Move it to its own config key. */
  'other-reserved': true
  /** A sitemap has no URL that crawlers can reach. Fix: Set `site` to your public URL, or give a full URL. */
  'sitemap-unresolved': true
  /** A file is [too large](limits.md). Fix: Use fewer rules. */
  'too-large': true
  /** An environment is declared wrongly. Fix: Check its name and `access`. */
  'environment-invalid': true
  /** `domains` or `mirrors` hides your public site. Fix: Correct that entry, or `site`. */
  'site-closed': true
  /** An environment's name is unknown. Fix: Correct it, or declare it. */
  'environment-unknown': true
  /** Two settings name different environments. Fix: Give each deployment its own `ROBOTS_ENV`, or remove the wrong setting. */
  'environment-conflict': true
  /** The build can't tell whether this is production. Fix: Set `ROBOTS_ENV` for this deployment, or `productionBranch` if the message says so. */
  'environment-unclear': true
  /** Turborepo could reuse another environment's build, or one with old rules. Fix: Add what the message lists to the task's `env` or `inputs`, and set `ROBOTS_ENV` in CI. */
  'turbo-cache': true
  /** Nx could reuse another environment's build, or one with old rules. Fix: Add what the message lists to the target's `inputs`, and set `ROBOTS_ENV` in CI. */
  'nx-cache': true
  /** The build doesn't fit the server's environment. Fix: Build again for that environment. */
  'environment-fixed': true
  /** The config needs [an answer for each request](per-request.md), and this build can't give one. Fix: Build for a server, or set `webServer`. */
  'per-request-needed': true
  /** A noindex would be built in, but may differ by environment or request. Fix: Use the same rules everywhere, or separate builds. */
  'noindex-fixed': true
  /** Something else also makes `/robots.txt`. Fix: Move its rules into the config, then remove it. */
  'second-owner': true
  /** The framework needs another adapter. Fix: Use the one that the message names. */
  'wrong-adapter': true
  /** A test under `expect` fails. Fix: Correct the rule that the message names, or the test. */
  'expect-failed': true
  /** The file can't be written. Fix: Check the path and its permissions. */
  'output-failed': true
  /** An input can't be read. Fix: Check the path or URL. */
  'input-unreadable': true
  /** The file isn't plain text. Fix: Save it as UTF-8. */
  'file-encoding': true
  /** `/robots.txt` is a web page. Fix: Serve the file there. */
  'web-page': true
  /** `import` can't keep the file's meaning. Fix: Fix what `check` finds first. */
  'import-unproven': true
  /** The site's `/robots.txt` answers with an error, or redirects too often. Fix: Make it answer 200. */
  'http-status': true
  /** The live site differs from the config. Fix: Check its `ROBOTS_ENV`, deploy again, and clear your CDN's cache. */
  'site-differs': true
  /** The live home page has a noindex that the config doesn't ask for. Fix: Remove that header or tag. */
  'site-noindexed': true
}

export type ErrorCode = keyof ErrorCodes

/** Checks that need more than a file's text, with their default severities. */
export const CHECKS = {
  /** A group with `inherit: false` drops a `block`. Fix: Give the group `disallow: '/'` to keep the block, or `allow: '/'` to lift it. */
  'block-discarded': 'error',
  /** A disallow loses to an inherited wildcard or to `inherit: false`. Fix: Add a longer rule, or repeat it for that crawler. */
  'disallow-defeated': 'warning',
  /** A closed environment lets search engines crawl its home page. Fix: Narrow the `allow`, or set `access: 'noindex'`. */
  'environment-open': 'error',
  /** A public home page is noindex. A build stops if production's rules do that for Google or Bing. Fix: Narrow the rule, or remove the tag. For a private site, turn this off. */
  'search-noindexed': 'warning',
  /** A path is outside the site's [base path](frameworks.md#base-paths). Fix: Put the base in front. */
  'outside-base': 'warning',
  /** The file lands under the base path. Fix: Publish it at the domain's root. */
  'file-under-base': 'warning',
  /** The framework's sitemap can't be listed. Fix: Set `site` or `sitemap`. */
  'sitemap-unlisted': 'warning',
  /** A listed sitemap doesn't exist. Fix: Correct `sitemap`. */
  'sitemap-missing': 'warning',
  /** A rule for `/x/` misses the page `/x`. Fix: Add `/x$` and `/x?`. */
  'route-missed': 'warning',
  /** `/thanks` also matches `/thanksgiving`. Fix: Write `/thanks$`, or `/thanks*` for both. */
  'prefix-catches': 'warning',
  /** A rule covers `/x`, but not `/fr/x`. Fix: Use `localize`. */
  'locale-missed': 'warning',
  /** A link preview's image is blocked. Fix: Allow its path. */
  'card-image-blocked': 'warning',
  /** Next's proxy may redirect `/robots.txt`. Fix: Leave the file out of its matcher. */
  'middleware-catches': 'warning',
  /** A disallow keeps crawlers from seeing a noindex. Fix: Remove the disallow. */
  'noindex-hidden': 'warning',
  /** Bing stops reading `noarchive` and `nocache` on 1 March 2027. Fix: Add `'ai-grounding'` and `'ai-training'`. */
  'bing-rule-ending': 'warning',
  /** A noindex, or an exception to one, matches nothing that was built. Fix: Correct its path. */
  'noindex-unmatched': 'warning',
  /** The build can't deliver a noindex. Fix: See [the causes](noindex.md#where-a-rule-cant-be-delivered). */
  'noindex-undelivered': 'error',
  /** A blocked crawler is known to ignore robots.txt. Fix: Refuse it with the middleware's `enforce` option. */
  'block-ignored': 'info',
  /** `import` has kept a list of AI crawlers, which will go out of date. Fix: Use the selector that it names. */
  'selector-available': 'info',
  /** `/robots.txt` is reached by a redirect. Fix: Nothing is needed, since crawlers follow up to five. */
  'http-redirect': 'info',
  /** The file has the wrong type. Fix: Serve it as `text/plain`. */
  'http-content-type': 'warning',
  /** Cloudflare adds its own text to the file, and no crawler's answer changes. Fix: Nothing is needed. */
  'cloudflare-managed': 'info',
  /** The home page couldn't be read. Fix: Check it for a noindex yourself. */
  'home-unread': 'info',
  /** The home page is blocked. Fix: On a public site, narrow the rule. */
  'home-blocked': 'warning',
  /** The site redirects to another host. Fix: Put that URL in `site`. */
  'site-redirects': 'warning',
  /** A line that crawlers ignore became a comment. Fix: Rewrite or delete it. */
  'import-skipped': 'warning',
  /** Crawlers misread a line, and the config follows them. Fix: Correct the config. */
  'import-misread': 'warning',
  /** A sitemap lists a blocked URL. Fix: Narrow the rule, or take the URL out of the sitemap. */
  'sitemap-url-blocked': 'warning',
  /** A sitemap lists a noindex page. Fix: Take it out of the sitemap. */
  'sitemap-url-noindex': 'warning',
  /** A sitemap lists a URL that is relative, or on another scheme or host. Fix: List this site's full URLs. */
  'sitemap-url-elsewhere': 'warning',
  /** A sitemap is on another site. Fix: If it is yours, pass `--site`. */
  'sitemap-elsewhere': 'info',
  /** An open page needs a blocked script, style, image or preloaded data. Fix: Allow that URL. */
  'resource-blocked': 'warning',
  /** A page or sitemap is malformed or too large, or its server fails. Fix: Repair it. */
  'file-unreadable': 'warning',
  /** Only part of the site was checked, or part of a file with very many wildcards. Fix: For more pages, raise `--max-pages`. */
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
