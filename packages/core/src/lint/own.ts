import type { Diagnostic } from '../diagnostics/diagnostic.js'
import type { Reading } from '../protocol/parse.js'
import { type KnownSite, runRules } from './rule.js'
import { MEANING_RULES } from './rules/index.js'

/** The rules about what a config does on purpose: `inherit: false`, and closing what is not public. */
export function onPurpose(isPublic: boolean): string[] {
  return ['shared-rules-lost', ...(isPublic ? [] : ['search-blocked', 'assets-blocked', 'sitemap-blocked'])]
}

export function lintOwnFile(file: Reading, isPublic: boolean, site: KnownSite): Diagnostic[] {
  const skipped = onPurpose(isPublic)
  return runRules(
    MEANING_RULES.filter(({ code }) => !skipped.includes(code)),
    file,
    site,
  )
}
