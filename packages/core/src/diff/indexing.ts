import { groupByKind, type IndexingRule, isForHost, satisfies } from '../protocol/indexing.js'
import { indexPatterns } from '../protocol/pattern-index.js'
import type { Change } from './describe.js'

export interface IndexingChange {
  change: 'added' | 'removed'
  /** Such as `noindex` or `max-snippet:50`. */
  directive: string
  /** The URLs that it is for, written as for `disallow`. */
  pattern: string
  userAgent?: string
  host?: string
}

/** The indexing rules that only one side has. One that a wider or stricter rule of the other side says too is no change. */
export function diffIndexing(before: IndexingRule[], after: IndexingRule[]): IndexingChange[] {
  return [...onlyIn(after, before, 'added'), ...onlyIn(before, after, 'removed')]
}

export const describeIndexing = ({ change, directive, pattern, userAgent, host }: IndexingChange): Change => ({
  verb: change,
  text: pattern,
  note: [directive, pattern === '/' && 'on the whole site', userAgent && `for ${userAgent}`, host && `at ${host}`]
    .filter(Boolean)
    .join(' '),
})

function onlyIn(own: IndexingRule[], other: IndexingRule[], change: IndexingChange['change']): IndexingChange[] {
  const kinds = groupByKind(other).map((kind) => ({
    rule: kind[0],
    index: indexPatterns(kind.map(({ pattern }) => pattern)),
  }))
  const changes = own.flatMap(({ pattern, directives, userAgent, host }) => {
    const covering = kinds
      .filter(({ rule, index }) => isForHost(rule, host) && index.findCovering(pattern))
      .map(({ rule }) => rule)
    return directives
      .filter((directive) => !satisfies(covering, { directives: [directive], userAgent }))
      .map((directive) => ({ change, directive, pattern, userAgent, host }))
  })
  return [...new Map(changes.map((each) => [JSON.stringify(each), each])).values()]
}
