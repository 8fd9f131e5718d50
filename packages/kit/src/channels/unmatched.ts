import { type Diagnostic, finding, quote } from '@robotsmith/core/diagnostics'
import { groupByKind, type IndexingRule, mayShareUrls } from '@robotsmith/core/protocol'
import type { Delivery } from './deliveries.js'
import { filesByRule, isForWholeSite, type StaticSite } from './matches.js'

/** The paths and exceptions that match nothing. A site with a fallback may answer any URL, so it has none. */
export function unmatchedPaths(rules: IndexingRule[], deliveries: Delivery[], site: StaticSite): Diagnostic[] {
  if (site.fallback) return []
  const delivered = new Set(deliveries.map(({ rule }) => rule))
  const paths = groupByKind(rules)
    .flatMap((kind) => (kind.some((rule) => isForWholeSite(rule, site.base)) ? [] : kind))
    .filter((rule) => !delivered.has(rule))

  const byPattern = new Map<string, IndexingRule>()
  for (const { except = [], path } of rules.filter((rule) => !paths.includes(rule)))
    for (const pattern of except)
      byPattern.set(pattern, { pattern, directives: [], path: path?.replace(/(\.paths.*)?$/, '.except') })
  const matched = filesByRule([...byPattern.values()], site.files)
  const exceptions = [...byPattern.values()].filter(
    (each) => !matched.has(each) && !site.appRoutes?.some((route) => mayShareUrls(route, each.pattern)),
  )

  return [...paths, ...exceptions].map(({ pattern, path }) =>
    finding(
      'noindex-unmatched',
      `${quote(pattern)} matches nothing that was built.`,
      'Check its spelling and its case.',
      {
        path,
        url: pattern,
      },
    ),
  )
}
