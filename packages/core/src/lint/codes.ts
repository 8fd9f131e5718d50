import { CHECKS, type CheckCode } from '../diagnostics/codes.js'
import type { MEANING_RULES, SPELLING_RULES } from './rules/index.js'

type RuleCode = (typeof SPELLING_RULES | typeof MEANING_RULES)[number]['code']

/** Listed apart from their rules, which a server's bundle then leaves out. */
const RULE_CODES: RuleCode[] = [
  'agent-cut',
  'agent-misspelt',
  'agent-overlap',
  'assets-blocked',
  'clean-param-syntax',
  'colon-missing',
  'content-signal-syntax',
  'content-usage-syntax',
  'delay-ignored',
  'delay-syntax',
  'groups-merged',
  'host-directive',
  'invisible-character',
  'key-unknown',
  'license-syntax',
  'line-too-long',
  'line-unreadable',
  'noindex-directive',
  'not-utf8',
  'outside-group',
  'path-dollar',
  'path-fragment',
  'path-host',
  'path-relative',
  'path-space',
  'path-syntax',
  'path-url',
  'rule-never-decides',
  'search-blocked',
  'several-agents',
  'several-directives',
  'several-paths',
  'shared-rules-lost',
  'sitemap-blocked',
  'sitemap-invalid',
  'sitemap-repeated',
  'wildcard-conflict',
]

/** The codes that the config's `lint` key takes. */
export type LintCode = RuleCode | CheckCode

export const LINT_CODES: readonly string[] = [...RULE_CODES, ...Object.keys(CHECKS)]
