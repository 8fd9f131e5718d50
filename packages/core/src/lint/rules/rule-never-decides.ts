import { quote } from '../../diagnostics/text.js'
import { priorityOf, ruleText } from '../../protocol/pattern.js'
import { indexRules } from '../../protocol/pattern-index.js'
import type { MeaningRule } from '../rule.js'
import { distinctObeyed } from '../walk.js'

/** A rule that always loses to another, which is longer or is an `Allow` of the same length. */
export const ruleNeverDecides: MeaningRule<'rule-never-decides'> = {
  code: 'rule-never-decides',
  severity: 'warning',
  check(file, report) {
    for (const { obeyed } of distinctObeyed(file)) {
      const { rules } = obeyed
      // A plain disallow can outrank nothing that it covers. Only the other type changes a verdict.
      const allows = rules.filter(({ type }) => type === 'allow')
      if (allows.length === 0) continue
      const rivals = {
        disallow: indexRules(allows),
        allow: indexRules(rules.filter(({ type, pattern }) => type === 'disallow' && pattern.includes('*'))),
      }
      for (const rule of rules) {
        const winner = rule.pattern ? rivals[rule.type].findCovering(rule.pattern) : undefined
        if (winner && priorityOf(winner) > priorityOf(rule) && !winner.pattern.includes('/index.htm'))
          report({
            line: rule.line,
            message: `${quote(ruleText(rule))} never decides: ${quote(ruleText(winner))} on line ${winner.line} outranks it on every URL.`,
            hint: 'The longest rule wins, and Allow wins a tie. Remove one of the two.',
          })
      }
    }
  },
}
