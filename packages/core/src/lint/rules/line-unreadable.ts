import { quote } from '../../diagnostics/text.js'
import type { LintRule } from '../rule.js'

/** A line isn't a directive. */
export const lineUnreadable: LintRule = ({ lines }, report) => {
  for (const { number: line, kind, hasColon, text } of lines)
    if (kind === 'unreadable' || (kind === 'other' && !hasColon))
      report({
        line,
        message: `Crawlers ignore ${quote(text.trim())}.`,
        hint: 'Write it as "Key: value", or start it with "#" to make it a comment.',
      })
}
