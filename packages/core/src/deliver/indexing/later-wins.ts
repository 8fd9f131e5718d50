import { groupByKind, headerValue, type IndexingRule, readInstructions, satisfies } from '../../protocol/indexing.js'
import { matchesEverything } from '../../protocol/pattern.js'
import { shareUrls } from '../../protocol/pattern-relations.js'
import { type Batch, MOST_OVERLAPS, overlapsInOrder } from './overlapping.js'
import { type OwnHeader, replacedHeader } from './own-headers.js'
import type { Channel, Need, Refusal } from './planner.js'

/** One header rule: for the URLs that a pattern of each list matches, on the hosts that each list's rules are for. */
export interface Overlap {
  batches: Batch[]
  value: string
}

export interface HeaderRules {
  /** What the list is called, for messages. */
  name: string
  own: OwnHeader[]
  /** The most characters that one entry may take, and how many a pattern takes. */
  room: number
  lengthOf(pattern: string): number
  refuses(rule: IndexingRule): Refusal | undefined
  apply(overlaps: Overlap[]): void
}

/** A server's list of header rules, in which the last that matches a URL replaces the others. */
export function laterWinsChannel({ name, own, room, lengthOf, refuses, apply }: HeaderRules): Channel {
  const lengthOfAll = (rules: IndexingRule[]): number => rules.reduce((sum, { pattern }) => sum + lengthOf(pattern), 0)
  const plan = (needs: Need[]): Overlap[] | undefined => {
    const rules = needs.map(({ rule }) => rule)
    // Where lists of paths may overlap, several must fit into one entry.
    const lists = groupByKind(rules).filter((kind) => !kind.some(({ pattern }) => matchesEverything(pattern)))
    const share = room / Math.min(Math.max(lists.length, 1), 4)
    const overlaps = overlapsInOrder(rules, (kind) => inBatches(kind, share, lengthOf))
    if (overlaps?.some(({ batches }) => lengthOfAll(batches.flat()) > room)) return undefined
    return overlaps?.map(({ batches, rules: applying }) => ({ batches, value: headerValue(applying) }))
  }
  const wouldLose = ({ pattern, value }: OwnHeader, rule: IndexingRule): boolean =>
    shareUrls(pattern.toLowerCase(), rule.pattern.toLowerCase()) &&
    !readInstructions(value).every((each) => satisfies([rule], each))

  return {
    targets: ['server'],
    varies: 'by-domain',
    refuses({ rule }) {
      const lost = own.find((header) => wouldLose(header, rule))
      return lost ? replacedHeader(lost.source, lost.where) : refuses(rule)
    },
    refusesTogether: (needs) =>
      plan(needs)
        ? undefined
        : {
            reason: `in ${name}, each overlap of two rules needs an entry of its own, and these need more than ${MOST_OVERLAPS}, or one that is too long`,
            fix: 'Use fewer or shorter patterns, or send the rules with createMiddleware',
          },
    apply: (needs) => apply(plan(needs) ?? []),
  }
}

function inBatches(rules: Batch, room: number, lengthOf: (pattern: string) => number): Batch[] {
  const batches: Batch[] = []
  let used = Number.POSITIVE_INFINITY
  for (const rule of rules) {
    const length = lengthOf(rule.pattern)
    used += length
    if (used <= room) batches.at(-1)?.push(rule)
    else {
      batches.push([rule])
      used = length
    }
  }
  return batches
}
