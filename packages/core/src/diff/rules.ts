import { remembering } from '../collections.js'
import { type Budget, overlaps } from '../protocol/overlap.js'
import type { CrawlerRules } from '../protocol/parse.js'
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

export interface ChangedUrl {
  url: string
  allowed: boolean
}

/** One file's rules for a crawler. */
interface Side {
  rules: Map<string, BareRule>
  index: PatternIndex<BareRule>
}

/** The rules that can match, by their text, with those that Google reads into `index.html`. */
export function effectiveRules({ rules }: CrawlerRules): Side['rules'] {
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
export function ruleChanges(was: CrawlerRules, is: CrawlerRules, budget: Budget): ChangedUrl[] {
  const sides = [effectiveRules(was), effectiveRules(is)] as const
  const only = (own: Side['rules'], other: Side['rules']): BareRule[] =>
    [...own].filter(([text]) => !other.has(text)).map(([, rule]) => rule)
  const [removed, added] = [only(sides[0], sides[1]), only(sides[1], sides[0])]
  if (removed.length + added.length === 0 || (closesEverything(was.rules) && closesEverything(is.rules))) return []

  const [before, after] = sides.map((rules) => ({ rules, index: indexRules([...rules.values()]) })) as [Side, Side]
  const unexplained = new Set([...removed, ...added])
  const changes = new Map<string, ChangedUrl>()
  const tryPath = (generic: string): void => {
    if (!payForLookups([before, after], budget)) return
    const winners = [before.index.find(generic), after.index.find(generic)] as const
    const allowed = winners[1]?.type !== 'disallow'
    if (allowed === (winners[0]?.type !== 'disallow') || !winners.some((rule) => rule && unexplained.has(rule))) return
    const url = exampleUrls(generic).find(
      (path) => path === generic || (before.index.find(path) === winners[0] && after.index.find(path) === winners[1]),
    )
    if (url === undefined) return
    changes.set(url, { url, allowed })
    for (const rule of winners) if (rule) unexplained.delete(rule)
  }

  for (const rule of [...unexplained]) for (const path of genericPaths(rule.pattern)) tryPath(path)
  for (const [text, rule] of after.rules)
    if (unexplained.size > 0 && before.rules.has(text)) for (const path of genericPaths(rule.pattern)) tryPath(path)
  for (const [changed, contestedPaths] of [
    [removed, rivalFinder(before, after, budget)],
    [added, rivalFinder(after, before, budget)],
  ] as const)
    for (const rule of changed.filter((each) => unexplained.has(each)))
      for (const path of contestedPaths(rule)) {
        budget.steps -= path.length
        tryPath(path)
        if (!unexplained.has(rule)) break
      }
  return [...changes.values()]
}

/** A rule that wins somewhere on its own side. */
interface Contender extends BareRule {
  rank: number
  /** The rank that the other side's rules reach wherever it matches, such as that of its other spelling there. */
  rankAcross: number
}

function contender(rule: BareRule, own: Side, other: Side): Contender | undefined {
  const rank = priorityOf(rule)
  if (rankToBeat(own, rule) > rank) return undefined
  return { type: rule.type, pattern: rule.pattern, rank, rankAcross: rankToBeat(other, rule) }
}

/**
 * Whether one URL could get `a` in one file and `b` in the other. Say the old file has `Allow: /a/b`, and the new one
 * has `Disallow: /a`. If the new file also has `Allow: /a/b*`, that outranks `/a` wherever `/a/b` matches, so it can't.
 */
const canBothWin = (a: Contender, b: Contender): boolean => a.rank >= b.rankAcross && b.rank >= a.rankAcross

/** Gives a function that lists the paths where a rule could win on its own side, and one of the other type on the other. */
function rivalFinder(own: Side, other: Side, budget: Budget): (rule: BareRule) => Generator<string> {
  const rivalsFor = remembering((type: RuleType) => rivalsOf(type, own, other, budget))
  return function* (changed) {
    const rule = payForLookups([own, other], budget) && contender(changed, own, other)
    if (!rule) return
    const { oneOfEachRank, near } = rivalsFor(rule.type)
    // Where rules only change their spelling or keep their order, this spares a look at every pair.
    if (!oneOfEachRank.some((rival) => canBothWin(rule, rival))) return
    for (const rival of near(rule)) {
      if (--budget.steps < 0) return
      if (canBothWin(rule, rival)) yield* overlaps(rule.pattern, rival.pattern, budget)
    }
  }
}

interface Rivals {
  /** For each rank, the rival that is easiest to beat on the side where it is not. */
  oneOfEachRank: Contender[]
  near(rule: BareRule): Generator<Contender>
}

function rivalsOf(type: RuleType, own: Side, other: Side, budget: Budget): Rivals {
  const rivals: Contender[] = []
  const byRank = new Map<number, Contender>()
  for (const rule of other.rules.values()) {
    const rival = rule.type !== type && payForLookups([own, other], budget) && contender(rule, other, own)
    if (!rival) continue
    rivals.push(rival)
    if (rival.rankAcross < (byRank.get(rival.rank)?.rankAcross ?? Infinity)) byRank.set(rival.rank, rival)
  }
  return { oneOfEachRank: [...byRank.values()], near: neighbourFinder(rivals) }
}

/** Takes the lookups so far out of the budget, and says whether any of it is left. */
function payForLookups(sides: Side[], budget: Budget): boolean {
  for (const { index } of sides) {
    budget.steps -= 2 * index.starsFollowed
    index.starsFollowed = 0
  }
  return budget.steps >= 0
}

/** A rank that a side's rules reach on every URL that `pattern` matches. */
function rankToBeat({ index }: Side, { pattern }: BareRule): number {
  const ranks = genericPaths(pattern).map((path) => {
    const rule = index.find(path)
    if (!rule) return 0
    // An allow of `index.html` may have matched as its folder, which ranks lower.
    const folder = path.endsWith('/') && impliedFolder(rule)
    return priorityOf(folder ? { type: rule.type, pattern: folder } : rule)
  })
  return Math.min(...ranks)
}

/** Ways to show a path with gaps as a URL, the most natural first. `/robots.txt` is always allowed, so it shows nothing. */
function exampleUrls(generic: string): string[] {
  const trimmed = generic.replace(/(?<!\*)\*+$/, '')
  return [trimmed.replace(/\*+/g, 'x'), generic.replace(/\*+/g, 'x'), generic.replace(/\*+/g, '~'), generic].filter(
    (path) => path !== '/robots.txt' && !/%([a-f][\dA-Fa-f]|[\dA-F][a-f])/.test(path),
  )
}
