import { coversHost } from '../../protocol/hosts.js'
import { groupByKind, type IndexingRule, isForHost } from '../../protocol/indexing.js'
import { indexPatterns, type PatternIndex } from '../../protocol/pattern-index.js'
import { endsOf, shareUrls } from '../../protocol/pattern-relations.js'

/** Rules that differ only in their patterns, and that a channel writes as one entry. */
export type Batch = [IndexingRule, ...IndexingRule[]]

/** The URLs that all of some batches match, and every rule that applies there. */
export interface Overlap {
  batches: Batch[]
  rules: IndexingRule[]
}

/** The most entries that are written only for URLs which rules of several kinds share. */
export const MOST_OVERLAPS = 200

interface Member {
  batch: Batch
  kind: number
  index: PatternIndex<string>
  /** In lower case, since Next matches without regard to case. `head` is the text before the first gap. */
  patterns: { pattern: string; head: string }[]
}

/**
 * For a channel in which the last header that matches replaces the others: entries in an order such that the last to
 * match a URL holds all of its rules. Gives nothing past the limit.
 */
export function overlapsInOrder(rules: IndexingRule[], split: (kind: Batch) => Batch[]): Overlap[] | undefined {
  const kinds = groupByKind(rules).map((all, kind) => split(all).map((batch) => memberOf(batch, kind)))
  const members = kinds.flat()
  const rivalsOf = ({ kind }: Member): Member[] => kinds.filter((_, other) => other !== kind).flat()
  const touching = new Map(members.map((each) => [each, new Set(rivalsOf(each).filter((rival) => touch(rival, each)))]))
  const covering = new Map(
    [...touching].map(([each, rivals]) => [each, [...rivals].filter((rival) => covers(rival, each))]),
  )
  const numbers = new Map(members.map((each, number) => [each, number]))

  const found = new Map<string, { chosen: Member[]; applying: Member[] }>()
  const add = (chosen: Member[]): void => {
    const applying = [...new Set(chosen.flatMap((each) => [each, ...(covering.get(each) ?? [])]))]
    const key = applying
      .map((each) => numbers.get(each))
      .sort()
      .join()
    if (!found.has(key)) found.set(key, { chosen, applying })
  }
  for (const each of members) add([each])
  const most = found.size + MOST_OVERLAPS
  // The map grows as it is walked.
  for (const { chosen, applying } of found.values()) {
    for (const other of touching.get(chosen[0] as Member) ?? [])
      if (applying.every((each) => touching.get(each)?.has(other))) add([...chosen, other])
    if (found.size > most) return undefined
  }

  return [...found.values()]
    .map(({ chosen, applying }) => ({
      batches: chosen.map(({ batch }) => batch),
      rules: [...new Map(applying.map(({ kind, batch }) => [kind, batch[0]])).values()],
    }))
    .sort((a, b) => a.rules.length - b.rules.length)
}

function memberOf(batch: Batch, kind: number): Member {
  const written = batch.map(({ pattern }) => pattern)
  const patterns = written.map((each) => each.toLowerCase()).map((pattern) => ({ pattern, head: endsOf(pattern).head }))
  return { batch, kind, index: indexPatterns(written), patterns }
}

function covers(wide: Member, narrow: Member): boolean {
  const [a, b] = [wide.batch[0], narrow.batch[0]]
  const isOnItsHosts = (!a.host && !a.exceptHosts) || `${a.host} ${a.exceptHosts}` === `${b.host} ${b.exceptHosts}`
  return isOnItsHosts && narrow.batch.every(({ pattern }) => wide.index.findCovering(pattern) !== undefined)
}

function touch(first: Member, second: Member): boolean {
  return (
    shareHosts(first.batch[0], second.batch[0]) &&
    first.patterns.some((a) =>
      second.patterns.some(
        (b) => (a.head.startsWith(b.head) || b.head.startsWith(a.head)) && shareUrls(a.pattern, b.pattern),
      ),
    )
  )
}

function shareHosts(a: IndexingRule, b: IndexingRule): boolean {
  const narrower = a.host && (!b.host || coversHost(b.host, a.host)) ? a.host : b.host
  return !narrower || (isForHost(a, narrower) && isForHost(b, narrower))
}
