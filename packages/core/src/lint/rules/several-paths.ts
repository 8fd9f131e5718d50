import { quote } from '../../diagnostics/text.js'
import type { LintRule } from '../rule.js'
import { rulesIn } from '../walk.js'

/** A rule has several paths. */
export const severalPaths: LintRule = ({ file }, report) => {
  for (const { pattern, line } of rulesIn(file))
    if (/(?:[ \t,;]|%20)[/*]/.test(pattern) && !/(\*|[?=])([,;]|%20)\*/.test(pattern))
      report({
        line,
        message: `${quote(pattern)} looks like several paths, and is read as one.`,
        hint: 'Give each path a rule of its own.',
      })
}
