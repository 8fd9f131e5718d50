import { type CrawlerRules, genericPaths, indexRules, type Rule, ruleText, simplify } from '@robotsmith/core/protocol'

/** A rule that no line of the file states. */
export const addedAllow = (pattern: string): Rule => ({ type: 'allow', pattern, line: 0 })

/**
 * What a group must say on top of what it inherits, to come to its `own` rules. `parent` has the rules of the crawler
 * that it falls back to, or else the shared ones. The caller proves the result, since an allow may open too much.
 */
export function rulesOnTop(own: Rule[], obeyed: CrawlerRules, parent: Rule[], shared: Rule[]): Rule[] {
  const [ownLines, parentLines] = [new Set(own.map(ruleText)), new Set(parent.map(ruleText))]
  const deciderOf = ({ pattern }: Rule): Rule | undefined => obeyed.decide(genericPaths(pattern)[0] ?? '/')
  const unwanted = [...new Set([...shared, ...parent])].filter((rule) => !ownLines.has(ruleText(rule)))

  // A disallow drops the inherited allows that it covers. So it is repeated to be rid of one, and the rest with it.
  const repeated = new Set(
    unwanted.flatMap((rule) => (rule.type === 'allow' ? (deciderOf(rule) ?? []) : [])).map(ruleText),
  )
  const isNew = (rule: Rule): boolean => !parentLines.has(ruleText(rule))
  const disallows = own.filter((rule) => rule.type === 'disallow' && (isNew(rule) || repeated.has(ruleText(rule))))
  const dropping = indexRules(disallows)
  const allows = own.filter((rule) => rule.type === 'allow' && (isNew(rule) || dropping.findCovering(rule.pattern)))

  const cancelled = new Set(
    unwanted
      .filter((rule) => rule.type === 'disallow' && deciderOf(rule)?.type !== 'disallow')
      .map(({ pattern }) => simplify(pattern)),
  )
  for (const { pattern } of allows) cancelled.delete(simplify(pattern))
  return [...disallows, ...[...cancelled].map(addedAllow), ...allows]
}
