// Of two header rules that match a URL, Next sends only the later. So URLs that several rules share need an entry of their own.

import { remembering } from '@robotsmith/core/collections'
import { coverageOf, groupByKind, type IndexingRule, isForHost, mayShareUrls } from '@robotsmith/core/protocol'

/** Rules that differ only in their patterns, and fit into one entry. */
export type Batch = [IndexingRule, ...IndexingRule[]]

/** The URLs that all of `batches` match, and the rules that apply there. */
export interface Overlap {
  batches: Batch[]
  rules: IndexingRule[]
}

export const MOST_OVERLAPS = 200

/** In an order such that the last to match a URL holds all of its rules. Gives nothing past the limit. */
export function overlapsOf(rules: IndexingRule[], split: (kind: Batch) => Batch[]): Overlap[] | undefined {
  const kinds = groupByKind(rules).map(split)
  const all = kinds.flat()
  const rivalsOf = remembering((batch: Batch) =>
    kinds.flatMap((kind) => (kind.includes(batch) ? [] : kind.filter((other) => touch(batch, other)))),
  )
  const widerThan = remembering((batch: Batch) => rivalsOf(batch).filter((other) => contains(other, batch)))

  const found = new Map<string, { batches: Batch[]; applying: Batch[] }>()
  const add = (batches: Batch[]): void => {
    const applying = all.filter((other) => batches.some((batch) => batch === other || widerThan(batch).includes(other)))
    const key = applying.map((batch) => all.indexOf(batch)).join()
    if (!found.has(key)) found.set(key, { batches, applying })
  }
  for (const batch of all) add([batch])
  // The map grows as it is walked.
  for (const { batches, applying } of found.values()) {
    for (const other of all) if (applying.every((batch) => rivalsOf(batch).includes(other))) add([...batches, other])
    if (found.size > all.length + MOST_OVERLAPS) return undefined
  }
  return [...found.values()]
    .map(({ batches, applying }) => ({ batches, rules: applying.map(([rule]) => rule) }))
    .sort((a, b) => groupByKind(a.rules).length - groupByKind(b.rules).length)
}

export const hasAllHostsOf = (wide: IndexingRule, narrow: IndexingRule): boolean =>
  (!wide.host && !wide.exceptHosts) || `${wide.host} ${wide.exceptHosts}` === `${narrow.host} ${narrow.exceptHosts}`

function contains(wide: Batch, narrow: Batch): boolean {
  const isCovered = coverageOf(wide.map(({ pattern }) => pattern))
  return !wide[0].except && hasAllHostsOf(wide[0], narrow[0]) && narrow.every(({ pattern }) => isCovered(pattern))
}

/** Whether some request may match both. Next matches paths without regard to case. */
function touch(first: Batch, second: Batch): boolean {
  const hosts = [first[0].host, second[0].host].filter(Boolean)
  return (
    (hosts.length === 0 || hosts.some((host) => isForHost(first[0], host) && isForHost(second[0], host))) &&
    first.some((a) => second.some((b) => mayShareUrls(a.pattern.toLowerCase(), b.pattern.toLowerCase())))
  )
}
