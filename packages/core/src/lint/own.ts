import type { Diagnostic } from '../diagnostics/diagnostic.js'
import type { Reading } from '../protocol/parse.js'
import { runRules } from './rule.js'
import { MEANING_RULES } from './rules/index.js'

/** Lints a generated file, less the rules about what the config did on purpose. */
export function lintOwnFile(file: Reading, isPublic: boolean): Diagnostic[] {
  const onPurpose = ['shared-rules-lost', ...(isPublic ? [] : ['search-blocked', 'assets-blocked'])]
  return runRules(
    MEANING_RULES.filter(({ code }) => !onPurpose.includes(code)),
    file,
  )
}
