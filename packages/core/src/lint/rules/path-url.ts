import { quote } from '../../diagnostics/text.js'
import { webUrl } from '../../protocol/encoding.js'
import { isRule } from '../../protocol/lines.js'
import { fullUrlHint } from '../../protocol/path-hints.js'
import type { LintRule } from '../rule.js'

/** A path is a full URL. */
export const pathUrl: LintRule = ({ lines }, report) => {
  for (const { number: line, value } of lines.filter(isRule))
    if (webUrl(value))
      report({
        line,
        message: `${quote(value)} is a full URL, and rules match only paths.`,
        hint: fullUrlHint(value),
      })
}
