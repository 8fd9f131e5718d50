import { addTo } from '../collections.js'
import { type BareRule, simplify } from '../protocol/pattern.js'

interface SplitRule<T = BareRule> {
  /** The text before the first wildcard. */
  head: string
  hasStar: boolean
  rule: T
}

function splitAtWildcard<T extends BareRule>(rule: T): SplitRule<T> {
  const simple = simplify(rule.pattern)
  const star = simple.indexOf('*')
  return { head: star < 0 ? simple.replace(/\$$/, '') : simple.slice(0, star), hasStar: star >= 0, rule }
}

/**
 * Gives a function that finds the rules that may share URLs with a rule in ways that neither's own example shows:
 * those whose start agrees with its start, where the one with the shorter start has a wildcard.
 */
export function neighbourFinder<T extends BareRule>(rules: readonly T[]): (rule: BareRule) => Generator<T> {
  const all = rules.map(splitAtWildcard).sort((a, b) => (a.head < b.head ? -1 : a.head > b.head ? 1 : 0))
  const starred = new Map<string, T[]>()
  for (const { head, hasStar, rule } of all) if (hasStar) addTo(starred, head, rule)
  const lengths = new Set([...starred.keys()].map((head) => head.length))

  return function* (rule) {
    const { head, hasStar } = splitAtWildcard(rule)
    for (const length of lengths)
      if (length < head.length || (length === head.length && !hasStar)) yield* starred.get(head.slice(0, length)) ?? []
    if (!hasStar) return
    for (let at = firstAtOrAfter(all, head), other = all[at]; other?.head.startsWith(head); other = all[++at])
      yield other.rule
  }
}

function firstAtOrAfter(sorted: SplitRule[], head: string): number {
  let [low, high] = [0, sorted.length]
  while (low < high) {
    const middle = (low + high) >> 1
    if ((sorted[middle] as SplitRule).head < head) low = middle + 1
    else high = middle
  }
  return low
}
