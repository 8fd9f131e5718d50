import { quote } from '../../diagnostics/text.js'
import type { LintRule } from '../rule.js'

/** A directive has no colon. */
export const colonMissing: LintRule = ({ lines }, report) => {
  for (const { number: line, kind, hasColon, key, value } of lines)
    if (!hasColon && value && kind !== 'other')
      report({
        line,
        message: `${quote(key)} has no colon. Google forgives that; other crawlers ignore the line.`,
        hint: `Write ${quote(`${key}: ${value}`)}.`,
      })
}
