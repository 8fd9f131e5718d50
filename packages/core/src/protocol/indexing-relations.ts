// How the paths of indexing rules relate. Unlike those of robots.txt, most of them ignore a URL's query.
import { finalSlashForms, type IndexingRule, namesQuery } from './indexing.js'
import { indexPatterns } from './pattern-index.js'
import { endsOf, shareUrls } from './pattern-relations.js'

type Scope = Pick<IndexingRule, 'pattern' | 'except'>

/** Whether a rule may hold for a path with one query, and not with another. */
export const dependsOnQuery = ({ pattern, except = [] }: Scope): boolean => [pattern, ...except].some(namesQuery)

/** A pattern for the paths that a pattern matches with some query. */
export function pathPartOf(pattern: string): string {
  if (!namesQuery(pattern)) return pattern
  return pattern.includes('?') ? `${pattern.split('?')[0]}$` : endsOf(pattern).head || '/'
}

const pathsOf = (pattern: string): string[] => finalSlashForms(pattern).map(pathPartOf)

/** Gives a function that says whether one of some patterns matches every URL that a given one does. */
export function coverageOf(patterns: string[]): (narrow: string) => boolean {
  const forPaths = indexPatterns(patterns.filter((pattern) => !namesQuery(pattern)).flatMap(finalSlashForms))
  const forQueries = indexPatterns(patterns.filter(namesQuery))
  return (narrow) =>
    pathsOf(narrow).every((path) => forPaths.findCovering(path)) ||
    Boolean(namesQuery(narrow) && forQueries.findCovering(narrow))
}

/** False only where no URL matches both patterns. */
export const mayShareUrls = (first: string, second: string): boolean =>
  pathsOf(first).some((one) => pathsOf(second).some((other) => shareUrls(one, other)))

/** The exceptions of `wide` that may leave out a URL which `narrow` holds for. */
export function exceptionsWithin({ except = [] }: Scope, narrow: Scope): string[] {
  if (except.length === 0) return []
  const isLeftOutToo = coverageOf(narrow.except ?? [])
  return except.filter((pattern) => mayShareUrls(pattern, narrow.pattern) && !isLeftOutToo(pattern))
}

/** True only where `wide` holds for every URL that `narrow` holds for. */
export const coversRule = (wide: Scope, narrow: Scope): boolean =>
  coverageOf([wide.pattern])(narrow.pattern) && exceptionsWithin(wide, narrow).length === 0
