import { LINT_RULES, type RuleCode } from '../diagnostics/codes.js'
import type { Diagnostic } from '../diagnostics/diagnostic.js'
import type { LintInput, LintRule } from './rule.js'
import * as rules from './rules/index.js'

export function runRules(input: LintInput, skipped: string[] = []): Diagnostic[] {
  const found: Diagnostic[] = []
  for (const [code, rule] of Object.entries(rules satisfies Record<RuleCode, LintRule>)) {
    const severity = LINT_RULES[code as RuleCode]
    if (!skipped.includes(code)) rule(input, (finding) => found.push({ code, severity, ...finding }))
  }
  return found
}

/** The rules about what a config does on purpose: `inherit: false`, and closing what is not public. */
export function intendedByConfig(isPublic: boolean): string[] {
  return ['shared-rules-lost', ...(isPublic ? [] : ['search-blocked', 'assets-blocked', 'sitemap-blocked'])]
}
