import { findCrawler } from '../../crawlers/registry.js'
import { quote } from '../../diagnostics/text.js'
import { type Budget, overlaps } from '../../protocol/overlap.js'
import type { Rule } from '../../protocol/parse.js'
import { matchesEverything, ruleText, simplify } from '../../protocol/pattern.js'
import { indexRules } from '../../protocol/pattern-index.js'
import { type LintRule, TOO_MANY_WILDCARDS } from '../rule.js'
import { distinctCrawlerRules } from '../walk.js'

/** Pairs of rules grow quadratically, so the search stops here. */
const MOST_STEPS = 1_000_000

/** A path that both rules match, unless the own rule is a deliberate exception that lies wholly inside the other. */
function disputedPath(own: Rule, wildcard: Rule, budget: Budget): string | undefined {
  const path = overlaps(own.pattern, wildcard.pattern, budget).next().value
  if (path) budget.steps -= wildcard.pattern.length + path.length
  if (!path || indexRules([wildcard]).findCovering(own.pattern)) return undefined
  return path.replace(/(?<!\*)\*+$/, '').replace(/\*+/g, 'x')
}

/** A group's rule and a shared wildcard disagree on some URLs. */
export const wildcardConflict: LintRule = ({ file }, report) => {
  const budget = { steps: MOST_STEPS }
  for (const { name, obeyed } of distinctCrawlerRules(file)) {
    const parent = file.obeyedBy(findCrawler(name)?.fallback[0] ?? '*')
    const wildcards =
      parent === obeyed
        ? []
        : obeyed.rules.filter(({ pattern }) => pattern.includes('*') && simplify(pattern).includes('*'))
    if (wildcards.length === 0 || budget.steps <= 0) continue
    budget.steps -= parent.rules.length
    const shared = new Set(parent.rules.map(ruleText))
    const inherited = wildcards.filter((rule) => shared.has(ruleText(rule)))
    for (const own of obeyed.rules) {
      // "Allow: /" is meant to leave the shared rules standing.
      if (budget.steps <= 0 || shared.has(ruleText(own)) || matchesEverything(own.pattern)) continue
      budget.steps -= inherited.length
      for (const wildcard of inherited) {
        const path = wildcard.type !== own.type && disputedPath(own, wildcard, budget)
        const winner = path && obeyed.decide(path)
        if (!path || (winner !== own && winner !== wildcard)) continue
        report({
          line: own.line,
          url: path,
          message: `${quote(ruleText(own))} and the shared ${quote(ruleText(wildcard))} both match ${quote(path)}, which ${name} ${winner.type === 'allow' ? 'may' : 'may not'} crawl only because ${quote(winner.pattern)} ranks higher.`,
          hint: 'If that is not what you mean, add a longer rule for the URLs that both match.',
        })
        break
      }
    }
  }
  if (budget.steps <= 0) report(TOO_MANY_WILDCARDS)
}
