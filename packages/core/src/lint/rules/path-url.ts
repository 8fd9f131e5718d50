import { quote } from '../../diagnostics/text.js'
import { webUrl } from '../../protocol/encoding.js'
import { isRule } from '../../protocol/lines.js'
import { fullUrlHint } from '../path-hints.js'
import type { SpellingRule } from '../rule.js'

/** A full URL where a path belongs, which matches nothing. */
export const pathUrl: SpellingRule<'path-url'> = {
  code: 'path-url',
  severity: 'error',
  check(lines, report) {
    for (const { number: line, value } of lines.filter(isRule))
      if (webUrl(value))
        report({
          line,
          message: `${quote(value)} is a full URL, and rules match only paths.`,
          hint: fullUrlHint(value),
        })
  },
}
