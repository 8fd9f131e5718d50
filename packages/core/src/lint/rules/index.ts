import { CHECKS, type CheckCode } from '../../diagnostics/codes.js'
import { agentMisspelt } from './agent-misspelt.js'
import { searchBlocked } from './search-blocked.js'

export const MEANING_RULES = [agentMisspelt, searchBlocked]

/** The codes that the config's `lint` key takes. */
export type LintCode = (typeof MEANING_RULES)[number]['code'] | CheckCode

export const LINT_CODES: readonly string[] = [...MEANING_RULES.map(({ code }) => code), ...Object.keys(CHECKS)]
