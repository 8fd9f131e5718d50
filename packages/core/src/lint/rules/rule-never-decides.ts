import { quote } from '../../diagnostics/text.js'
import type { Rule } from '../../protocol/parse.js'
import { impliedFolder, priorityOf, ruleText, simplify } from '../../protocol/pattern.js'
import { indexRules } from '../../protocol/pattern-index.js'
import type { LintRule } from '../rule.js'
import { distinctCrawlerRules } from '../walk.js'

/** Gives a function that finds a rival that covers a pattern and may be as long: the same text, or one with a wildcard. */
function rivalFinder(rivals: Rule[]): (pattern: string) => Rule | undefined {
  const same = new Map(rivals.map((rule) => [rule.pattern, rule]))
  const wildcards = rivals.filter((rule) => rule.pattern.includes('*') && !impliedFolder(rule))
  const index = indexRules(wildcards)
  // Most wildcards want a query or fix the end of a URL, and so can't cover a plain path.
  const forPlain = indexRules(wildcards.filter(({ pattern }) => !/\?|\$$/.test(simplify(pattern))))
  const longest = wildcards.reduce((most, { pattern }) => Math.max(most, pattern.length), 0)
  return (pattern) => {
    const twin = pattern ? same.get(pattern) : undefined
    if (twin || !pattern || pattern.length > longest) return twin
    return /[*$?]/.test(pattern) ? index.findCovering(pattern) : forPlain.find(pattern)
  }
}

/** A rule always loses to another. */
export const ruleNeverDecides: LintRule = ({ file }, report) => {
  for (const { obeyed } of distinctCrawlerRules(file)) {
    const { rules } = obeyed
    // Only a rule of the other type changes a verdict.
    const allows = rules.filter(({ type }) => type === 'allow')
    if (allows.length === 0) continue
    const rivalOf = {
      disallow: rivalFinder(allows),
      allow: rivalFinder(rules.filter(({ type, pattern }) => type === 'disallow' && pattern.includes('*'))),
    }
    for (const rule of rules) {
      const winner = rivalOf[rule.type](rule.pattern)
      if (winner && priorityOf(winner) > priorityOf(rule))
        report({
          line: rule.line,
          message: `${quote(ruleText(rule))} never decides: ${quote(ruleText(winner))} on line ${winner.line} outranks it on every URL.`,
          hint: 'The longest rule wins, and Allow wins a tie. Remove this rule, or narrow the other if this one should apply.',
        })
    }
  }
}
