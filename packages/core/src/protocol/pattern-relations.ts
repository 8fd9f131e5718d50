import { spelledOut } from './pattern.js'
import { indexPatterns } from './pattern-index.js'

/** The text before a pattern's first gap and after its last. A pattern for one exact URL has no tail. */
export function endsOf(pattern: string): { head: string; tail?: string } {
  const [head = '', ...rest] = spelledOut(pattern).split('*')
  return { head, tail: rest.at(-1) }
}

/** Whether `wide` matches every URL that `narrow` matches. */
export const covers = (wide: string, narrow: string): boolean =>
  indexPatterns([wide]).findCovering(narrow) !== undefined

/** Whether some URL matches both patterns. */
export function shareUrls(first: string, second: string): boolean {
  const [a, b] = [endsOf(first), endsOf(second)]
  if (!a.head.startsWith(b.head) && !b.head.startsWith(a.head)) return false
  if (a.tail === undefined) return covers(second, first)
  if (b.tail === undefined) return covers(first, second)
  // Whatever one of them wants in the middle fits into a gap of the other.
  return a.tail.endsWith(b.tail) || b.tail.endsWith(a.tail)
}
