import type { LintRule } from '../rule.js'
import { directivesNamed } from '../walk.js'

/** No crawler reads `Host`. */
export const hostDirective: LintRule = ({ file }, report) => {
  for (const { line } of directivesNamed(file, 'host'))
    report({
      line,
      message: 'No crawler reads "Host" any more.',
      hint: 'Remove it, and redirect other host names to the main one with a 301.',
    })
}
