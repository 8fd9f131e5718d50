import { type BareRule, priorityOf } from './pattern.js'

/** Any text as comment lines. Whatever some reader takes for a line's end starts a new comment. */
export function commentLines(text: string): string[] {
  if (!text.trim()) return []
  return text
    .toWellFormed()
    .trimEnd()
    .split(/\r\n|[\n\v\f\r\u0085\u2028\u2029]/)
    .map((line) => `# ${line.replace(/\p{Cc}/gu, ' ')}`.trimEnd())
}

/**
 * Puts each rule before those that it overrides, so that readers that take the first match agree with those that
 * take the longest. Rules with no rule of the other type ranked between them keep their order.
 */
export function firstMatchOrder<T extends BareRule>(rules: readonly T[]): T[] {
  if (rules.every(({ type }) => type === rules[0]?.type)) return [...rules]
  const priorities = new Set<number>()
  for (const rule of rules) priorities.add(priorityOf(rule))
  const runs: T[][] = []
  const runOf: T[][] = []
  let wasAllow: number | undefined
  for (const priority of [...priorities].sort((a, b) => b - a)) {
    if (priority % 2 !== wasAllow) runs.push([])
    wasAllow = priority % 2
    runOf[priority] = runs.at(-1) as T[]
  }
  for (const rule of rules) runOf[priorityOf(rule)]?.push(rule)
  return ([] as T[]).concat(...runs)
}
