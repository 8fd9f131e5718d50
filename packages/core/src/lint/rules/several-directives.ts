import { quote } from '../../diagnostics/text.js'
import type { LintRule } from '../rule.js'

/** A line has several directives. */
export const severalDirectives: LintRule = ({ lines }, report) => {
  for (const { number: line, value } of lines) {
    const [, second] = /(?:^|[\s*;,]|\\n)((?:user-agent|(?:dis)?allow|sitemap|crawl-delay) ?:)/i.exec(value) ?? []
    if (second)
      report({
        line,
        message: `${quote(second)} is in the middle of a line, where crawlers don't see it.`,
        hint: 'Put each directive on its own line.',
      })
  }
}
