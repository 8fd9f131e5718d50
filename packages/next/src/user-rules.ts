// The redirects and rewrites of the user's config, matched as Next matches them.
import { createRequire } from 'node:module'
import type { Diagnostic } from '@robotsmith/core/diagnostics'
import { secondOwner } from '@robotsmith/kit'
import { type Rewrite, withRewrites } from './rewrites.js'
import type { Project } from './site.js'

interface UserRules {
  /** Whether some rule sends a path elsewhere. */
  forwards(path: string): boolean
  /** A rule takes /robots.txt before our route can. */
  problems: Diagnostic[]
}

export async function userRulesOf({ config, root }: Project): Promise<UserRules> {
  const { basePath = '', i18n } = config
  const { beforeFiles, afterFiles, fallback } = await withRewrites(config, [])
  const early: Rewrite[] = [...((await config.redirects?.()) ?? []), ...beforeFiles]
  const matches = (rule: Rewrite, path: string): boolean => {
    const { pathToRegexp } = createRequire(`${root}/`)('next/dist/compiled/path-to-regexp')
    const locale = i18n && rule.locale === false ? `/${i18n.defaultLocale}` : ''
    try {
      return pathToRegexp(rule.source).test(
        (rule.basePath === false ? basePath : '') + locale + path.slice(basePath.length),
      )
    } catch {
      // Next reports a source that it can't read.
      return false
    }
  }
  const taker = early.find((rule) => !rule.has && !rule.missing && matches(rule, `${basePath}/robots.txt`))
  return {
    forwards: (path) => [...early, ...afterFiles, ...fallback].some((rule) => matches(rule, path)),
    problems: taker
      ? [secondOwner({ tool: `The rule for "${taker.source}" in Next's config`, fix: fixFor(taker.source) })]
      : [],
  }
}

function fixFor(source: string): string {
  if (source.includes('robots')) return 'Remove that rule.'
  // The destination may use the parameter, so it keeps its name.
  const [, start, name] = /^(.*)\/:(\w+)[*+]$/.exec(source) ?? []
  return `Leave the file out of its source${name ? `, as in "${start}/:${name}((?!robots.txt).*)"` : ''}.`
}
