import { quote } from '../../diagnostics/text.js'
import { webUrl } from '../../protocol/encoding.js'
import { isRule } from '../../protocol/lines.js'
import { relativePathHint } from '../../protocol/path-hints.js'
import type { LintRule } from '../rule.js'

/** A path has no leading `/`, so it matches nothing. Fix: Add the slash. */
export const pathRelative: LintRule = ({ lines }, report) => {
  for (const { number: line, value } of lines.filter(isRule))
    if (/^[^/*]/.test(value) && !webUrl(value))
      report({
        line,
        message: `${quote(value)} starts with neither "/" nor "*", so it matches nothing.`,
        hint: relativePathHint(value),
      })
}
