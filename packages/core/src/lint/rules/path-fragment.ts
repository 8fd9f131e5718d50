import { quote } from '../../diagnostics/text.js'
import { isRule } from '../../protocol/lines.js'
import { matchesHome } from '../../protocol/path-hints.js'
import type { LintRule } from '../rule.js'

/** Crawlers cut a path at `#`. */
export const pathFragment: LintRule = ({ lines }, report) => {
  for (const { number: line, value, comment, text } of lines.filter(isRule))
    if ((value ? /^\S/ : /^[/!]/).test(comment ?? '') && text.includes(`${value}#`))
      report({
        line,
        message: `"#" starts a comment, so crawlers read ${quote(`${value}#${comment}`)} as ${quote(value)}.`,
        hint: `Crawlers never send the part after "#". Remove the rule${matchesHome(value) ? '' : ', or put a space before a real comment'}.`,
      })
}
