import { quote } from '../../diagnostics/text.js'
import { encodePath } from '../../protocol/encoding.js'
import { isRule } from '../../protocol/lines.js'
import { matchesHome } from '../../protocol/path-hints.js'
import type { LintRule } from '../rule.js'

/** A path has a space. */
export const pathSpace: LintRule = ({ lines }, report) => {
  for (const { number: line, value } of lines.filter(isRule))
    if (/^[/*]\S*[ \t]+[^/*\s]/.test(value) && !/\s\S+:/.test(value))
      report({
        line,
        message: `${quote(value)} has a space, which no requested URL has.`,
        hint: matchesHome(value.split(/\s/, 1)[0] ?? '')
          ? 'Remove the space, or write %20 if the URL has one.'
          : `Write ${quote(encodePath(value))}, or put "#" before a comment.`,
      })
}
