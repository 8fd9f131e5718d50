import { quote } from '../../diagnostics/text.js'
import { listItems, SIGNAL_VALUES } from '../../protocol/directives.js'
import type { LintRule } from '../rule.js'
import { directivesNamed } from '../walk.js'

/** A `Content-Signal` has an unknown key or value. */
export const contentSignalSyntax: LintRule = ({ file }, report) => {
  for (const { value, line } of directivesNamed(file, 'content-signal')) {
    const wrong = listItems(value.toLowerCase()).find(([key, given]) => !SIGNAL_VALUES.get(key)?.includes(given))
    if (wrong)
      report({
        line,
        message: `${quote(wrong.join('='))} is not a content signal.`,
        hint: 'Set search, ai-input or ai-train to yes or no, or use to immediate, reference or full, with commas between.',
      })
  }
}
