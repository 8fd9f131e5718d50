import { quote } from '../../diagnostics/text.js'
import { listItems, listPath, USAGE_VALUES } from '../../protocol/directives.js'
import type { LintRule } from '../rule.js'
import { directivesNamed } from '../walk.js'

/** A preference may have parameters, as in `train-ai=n;x=1` (RFC 9651, section 3.1.2). */
const PARAMETER = /; *[a-z*][a-z\d_.*-]*(=("([^"\\]|\\.)*"|[^\s,;"]+))?/g

/** A `Content-Usage` has an unknown key or value. */
export const contentUsageSyntax: LintRule = ({ file }, report) => {
  for (const { value, line } of directivesNamed(file, 'content-usage')) {
    const preferences = value.slice(listPath(value).length).replace(PARAMETER, '')
    const wrong = listItems(preferences).find(([key, given]) => !USAGE_VALUES.get(key)?.includes(given))
    if (wrong)
      report({
        line,
        message: `${quote(wrong.join('='))} has no preference that crawlers can read.`,
        hint: 'Set train-ai, ai-use or search to y or n, in lower case, with commas between.',
      })
  }
}
