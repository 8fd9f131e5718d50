import { type Budget, overlaps } from '../protocol/overlap.js'
import type { Obeyed } from '../protocol/parse.js'
import {
  type BareRule,
  canMatch,
  closesEverything,
  genericPaths,
  impliedFolder,
  priorityOf,
  type RuleType,
  ruleText,
} from '../protocol/pattern.js'
import { indexRules, type PatternIndex } from '../protocol/pattern-index.js'
import { neighbourFinder } from './neighbours.js'

export interface Change {
  url: string
  allowed: boolean
}

/** One file's rules for a crawler. */
interface Side {
  /** Those that can match, by their text, with those that Google reads into `index.html`. */
  rules: Map<string, BareRule>
  index: PatternIndex<BareRule>
}

function effective({ rules }: Obeyed): Side['rules'] {
  const found = new Map<string, BareRule>()
  for (const rule of rules) {
    const folder = impliedFolder(rule)
    for (const each of folder ? [rule, { type: rule.type, pattern: folder }] : [rule])
      if (canMatch(each.pattern)) found.set(ruleText(each), each)
  }
  return found
}

/**
 * An example URL for each rule whose change alters a verdict.
 *
 * Where verdicts differ on a URL, one rule (or none) wins before and one of the other type after, and at least one
 * of them changed. The same two win on the barest path that both match in the same way, since it matches no other
 * rule that the URL doesn't. So it is enough to try each rule's own barest path, and the overlaps of such pairs.
 */
export function ruleChanges(was: Obeyed, is: Obeyed, budget: Budget): Change[] {
  const sides = [effective(was), effective(is)] as const
  const only = (own: Side['rules'], other: Side['rules']): BareRule[] =>
    [...own].filter(([text]) => !other.has(text)).map(([, rule]) => rule)
  const [removed, added] = [only(sides[0], sides[1]), only(sides[1], sides[0])]
  if (removed.length + added.length === 0 || (closesEverything(was.rules) && closesEverything(is.rules))) return []

  const [before, after] = sides.map((rules) => ({ rules, index: indexRules([...rules.values()]) })) as [Side, Side]
  const unexplained = new Set([...removed, ...added])
  const changes = new Map<string, Change>()
  const tryPath = (generic: string): void => {
    for (const { index } of [before, after]) {
      budget.steps -= 2 * index.starsFollowed
      index.starsFollowed = 0
    }
    if (budget.steps < 0) return
    const winners = [before.index.find(generic), after.index.find(generic)] as const
    const allowed = winners[1]?.type !== 'disallow'
    if (allowed === (winners[0]?.type !== 'disallow') || !winners.some((rule) => rule && unexplained.has(rule))) return
    const url = spellings(generic).find(
      (path) => path === generic || (before.index.find(path) === winners[0] && after.index.find(path) === winners[1]),
    )
    if (url === undefined) return
    changes.set(url, { url, allowed })
    for (const rule of winners) if (rule) unexplained.delete(rule)
  }

  for (const rule of [...unexplained]) for (const path of genericPaths(rule.pattern)) tryPath(path)
  for (const [text, rule] of after.rules)
    if (unexplained.size > 0 && before.rules.has(text)) for (const path of genericPaths(rule.pattern)) tryPath(path)
  for (const [changed, rivalsOf] of [
    [removed, rivalFinder(before, after, budget)],
    [added, rivalFinder(after, before, budget)],
  ] as const)
    for (const rule of changed.filter((each) => unexplained.has(each)))
      for (const path of rivalsOf(rule)) {
        budget.steps -= path.length
        tryPath(path)
        if (!unexplained.has(rule)) break
      }
  return [...changes.values()]
}

/** Gives a function that lists the paths where a rule could win on its own side, and one of the other type on the other. */
function rivalFinder(own: Side, other: Side, budget: Budget): (rule: BareRule) => Generator<string> {
  const finders: Partial<Record<RuleType, ReturnType<typeof neighbourFinder>>> = {}
  return function* (rule) {
    if (budget.steps < 0 || rankToBeat(own, rule) > priorityOf(rule)) return
    const least = rankToBeat(other, rule)
    finders[rule.type] ??= neighbourFinder([...other.rules.values()].filter(({ type }) => type !== rule.type))
    for (const rival of finders[rule.type]?.(rule) ?? []) {
      if (--budget.steps < 0) return
      const rank = priorityOf(rival)
      if (rank >= least && (rank < priorityOf(rule) || !own.rules.has(ruleText(rival))))
        yield* overlaps(rule.pattern, rival.pattern, budget)
    }
  }
}

/** The rank that a side's rules reach on every URL that `pattern` matches. */
function rankToBeat({ index }: Side, { pattern }: BareRule): number {
  return Math.min(
    ...genericPaths(pattern)
      .map((path) => index.find(path))
      .map((rule) => (rule ? priorityOf(rule) : 0)),
  )
}

/** Ways to show a path with gaps as a URL, the most natural first. `/robots.txt` is always allowed, so it shows nothing. */
function spellings(generic: string): string[] {
  const trimmed = generic.replace(/\*+$/, '')
  return [trimmed.replace(/\*+/g, 'x'), generic.replace(/\*+/g, 'x'), generic.replace(/\*+/g, '~'), generic].filter(
    (path) => path !== '/robots.txt' && !/%([a-f][\dA-Fa-f]|[\dA-F][a-f])/.test(path),
  )
}
