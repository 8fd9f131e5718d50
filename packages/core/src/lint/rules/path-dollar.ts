import { quote } from '../../diagnostics/text.js'
import { isRule } from '../../protocol/lines.js'
import { DOLLAR_HINT } from '../../protocol/path-hints.js'
import { isDollarTrap } from '../../protocol/pattern.js'
import type { LintRule } from '../rule.js'

/** `/*$` matches every URL. */
export const pathDollar: LintRule = ({ lines }, report) => {
  for (const { number: line, value } of lines.filter(isRule))
    if (isDollarTrap(value))
      report({
        line,
        message: `${quote(value)} matches every URL, since a final "$" only marks the end.`,
        hint: DOLLAR_HINT,
      })
}
