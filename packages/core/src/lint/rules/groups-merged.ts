import { quote } from '../../diagnostics/text.js'
import { isRule, type Line } from '../../protocol/lines.js'
import type { LintRule } from '../rule.js'

/** A group without rules joins the next. */
export const groupsMerged: LintRule = ({ lines }, report) => {
  let open: Line | undefined
  let hasDirective = false
  let hasGap = false
  let previous = 0
  for (const found of lines) {
    hasGap ||= found.number > previous + 1
    previous = found.number
    if (isRule(found)) open = undefined
    else if (found.kind === 'other' || found.kind === 'sitemap') hasDirective = true
    else if (found.kind === 'user-agent') {
      if (open && (hasDirective || hasGap))
        report({
          line: open.number,
          message: `The group for ${quote(open.value)} has no Allow or Disallow, so it takes the rules for ${quote(found.value)} on line ${found.number}.`,
          hint: 'If they are separate groups, end the first with a rule; "Disallow:" blocks nothing.',
          // A long list of names is often spaced out on purpose.
          ...(!hasDirective &&
            found.value !== '*' &&
            open.value !== '*' &&
            found.number - open.number > 2 && { severity: 'info' }),
        })
      ;[open, hasDirective, hasGap] = [found, false, false]
    }
  }
}
