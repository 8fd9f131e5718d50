import { findCrawler } from '../../crawlers/registry.js'
import { quote } from '../../diagnostics/text.js'
import { canMatch, examplePath, isClosing, matchesEverything, ruleText } from '../../protocol/pattern.js'
import type { LintRule } from '../rule.js'
import { distinctObeyed } from '../walk.js'

/** A named group lacks a `Disallow` of the `*` group, so its crawlers may go there. Fix: Repeat the rule in that group. */
export const sharedRulesLost: LintRule = ({ file }, report) => {
  const everyone = file.obeyedBy('*')
  // Where all is closed, a named group is there to open something.
  if (everyone.rules.some(isClosing)) return
  const shared = everyone.rules.filter(
    ({ type, pattern }) =>
      type === 'disallow' && canMatch(pattern) && everyone.decide(examplePath(pattern))?.type === 'disallow',
  )
  for (const { name, line, obeyed } of distinctObeyed(file)) {
    if (obeyed === everyone || findCrawler(name)?.ignoresWildcard) continue
    // A group that repeats the shared rules is as long as they are, so this bound keeps the work linear.
    const lost = shared.slice(0, obeyed.rules.length + 100).find(({ pattern }) => {
      const own = obeyed.decide(examplePath(pattern))
      return !own || (own.type === 'allow' && matchesEverything(own.pattern))
    })
    if (lost)
      report({
        line,
        message: `${quote(name)} obeys only its own group, so ${quote(ruleText(lost))} on line ${lost.line} doesn't apply to it.`,
        hint: 'Repeat the rules of the * group here. In a robotsmith config, groups inherit them.',
      })
  }
}
