import { quote } from '../../diagnostics/text.js'
import type { LintRule } from '../rule.js'

/** The file isn't UTF-8. */
export const notUtf8: LintRule = ({ lines }, report) => {
  for (const { number: line, text } of lines)
    if (text.includes('\ufffd') || text.startsWith('\u00ef\u00bb\u00bf'))
      report({
        line,
        message: `${quote(text)} has bytes that are not UTF-8, or that were encoded twice.`,
        hint: 'Save the file as UTF-8, and retype this line.',
      })
}
