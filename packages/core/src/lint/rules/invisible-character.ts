import { codePointName } from '../../diagnostics/text.js'
import type { LintRule } from '../rule.js'

/** A line has an invisible character. */
export const invisibleCharacter: LintRule = ({ lines }, report) => {
  for (const { number: line, key, value } of lines) {
    const [char] = /(?![ \t])[\p{Z}\p{Cf}\p{Cc}]/u.exec(key + value) ?? []
    if (!char) continue
    report({
      line,
      message: `The line holds the invisible character ${codePointName(char)}, which crawlers don't skip.`,
      hint: 'Retype the line.',
    })
  }
}
