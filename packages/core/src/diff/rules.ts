import { type Budget, overlaps } from '../protocol/overlap.js'
import type { Obeyed } from '../protocol/parse.js'
import {
  type BareRule,
  canMatch,
  closesEverything,
  genericPaths,
  impliedFolder,
  type RuleType,
  ruleText,
} from '../protocol/pattern.js'
import { indexRules } from '../protocol/pattern-index.js'
import { neighbourFinder } from './neighbours.js'

export interface Change {
  url: string
  allowed: boolean
}

/** The rules that can match, by their text, with those that Google reads into `index.html`. */
function effective({ rules }: Obeyed): Map<string, BareRule> {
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
  const [before, after] = [effective(was), effective(is)]
  budget.steps -= before.size + after.size
  const only = (side: typeof before, other: typeof before): BareRule[] =>
    [...side].flatMap(([text, rule]) => (other.has(text) ? [] : rule))
  const [removed, added] = [only(before, after), only(after, before)]
  const [rulesBefore, rulesAfter] = [[...before.values()], [...after.values()]]
  if (removed.length + added.length === 0 || (closesEverything(rulesBefore) && closesEverything(rulesAfter))) return []

  const [indexBefore, indexAfter] = [indexRules(rulesBefore), indexRules(rulesAfter)]
  const unexplained = new Set([...removed, ...added])
  const changes = new Map<string, Change>()
  const tryPath = (generic: string): void => {
    const winners = [indexBefore.find(generic), indexAfter.find(generic)] as const
    const allowed = winners[1]?.type !== 'disallow'
    if (allowed === (winners[0]?.type !== 'disallow') || !winners.some((rule) => rule && unexplained.has(rule))) return
    const url = spellings(generic).find(
      (path) => path === generic || (indexBefore.find(path) === winners[0] && indexAfter.find(path) === winners[1]),
    )
    if (url === undefined) return
    changes.set(url, { url, allowed })
    for (const rule of winners) if (rule) unexplained.delete(rule)
  }

  for (const rule of [...unexplained, ...rulesAfter, ...rulesBefore]) {
    if (unexplained.size === 0) break
    for (const path of genericPaths(rule.pattern)) tryPath(path)
  }
  for (const [changed, others] of [
    [removed, rulesAfter],
    [added, rulesBefore],
  ] as const) {
    const finders: Partial<Record<RuleType, ReturnType<typeof neighbourFinder>>> = {}
    for (const rule of changed) {
      if (!unexplained.has(rule)) continue
      finders[rule.type] ??= neighbourFinder(others.filter(({ type }) => type !== rule.type))
      for (const other of finders[rule.type]?.(rule) ?? []) {
        for (const path of overlaps(rule.pattern, other.pattern, budget)) {
          budget.steps -= path.length
          tryPath(path)
          if (!unexplained.has(rule)) break
        }
        if (!unexplained.has(rule) || budget.steps < 0) break
      }
    }
  }
  return [...changes.values()]
}

/** Ways to show a path with gaps as a URL, the most natural first. `/robots.txt` is always allowed, so it shows nothing. */
function spellings(generic: string): string[] {
  const trimmed = generic.replace(/\*+$/, '')
  return [trimmed.replace(/\*+/g, 'x'), generic.replace(/\*+/g, 'x'), generic.replace(/\*+/g, '~'), generic].filter(
    (path) => path !== '/robots.txt' && !/%([a-f][\dA-Fa-f]|[\dA-F][a-f])/.test(path),
  )
}
