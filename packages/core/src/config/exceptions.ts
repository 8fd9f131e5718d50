import { quote } from '../diagnostics/text.js'
import type { IndexingRule } from '../protocol/indexing.js'
import { coverageOf, mayShareUrls } from '../protocol/indexing-relations.js'
import type { Field } from './field.js'

/** Each path is compared with each exception. */
const MOST_PAIRS = 100_000

/** The pages that an indexing rule is for. */
export type Pages = Pick<IndexingRule, 'pattern' | 'except' | 'path'>

/** Gives each path of a rule the exceptions that can match there. A path that they cover is left out. */
export function withExceptions(paths: Field[], exceptions: Field[]): Pages[] {
  const all = paths.map(({ value, path }) => ({ pattern: value, path }))
  const [first] = exceptions
  if (!first || all.length === 0) return all
  if (all.length * exceptions.length > MOST_PAIRS)
    return first.refuse(
      `is one of ${exceptions.length} exceptions to ${all.length} paths, which is too many.`,
      'Use fewer, wider patterns.',
    )
  for (const exception of exceptions)
    if (!all.some(({ pattern }) => mayShareUrls(pattern, exception.value)))
      exception.refuse(
        `${quote(exception.value)} is outside the paths of its rule.`,
        'Write it in full, from the first "/" of the URL. An exception lifts only its own rule.',
      )

  const patterns = exceptions.map(({ value }) => value)
  const isLeftOut = coverageOf(patterns)
  const left = all.filter(({ pattern }) => !isLeftOut(pattern))
  if (left.length === 0)
    first.refuse('leaves out every path of its rule.', 'Narrow it. To leave out one page alone, end its path with "$".')
  return left.map((pages) => {
    const except = patterns.filter((pattern) => mayShareUrls(pages.pattern, pattern))
    return except.length > 0 ? { ...pages, except } : pages
  })
}
