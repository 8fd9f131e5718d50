import { remembering } from '../collections.js'
import { type ConfigRule, placeOf } from '../config/rule-layers.js'
import type { Environment } from '../config/validate.js'
import type { Placed } from '../config/values.js'
import { MAIN_ENGINES } from '../protocol/agents.js'
import { ruleText } from '../protocol/pattern.js'
import { type OutputGroup, resolveFor } from './groups.js'

/** The place in the config that a line comes from: for the crawler of that name, or else for the main search engine. */
export type PlaceOfLine = (line: number, token?: string) => string | undefined

/** `origins` has what each line was written from, and `starts` the first line of each group. */
export function placeFinder(
  environment: Environment,
  origins: (Placed | ConfigRule | undefined)[],
  starts: [line: number, group: OutputGroup][],
): PlaceOfLine {
  const rulesOf = remembering(
    (token: string) => new Map(resolveFor(token, environment).rules.map((rule) => [ruleText(rule), rule])),
  )
  const engineIn = remembering(({ names }: OutputGroup) =>
    MAIN_ENGINES.filter((engine) => names.some(({ value }) => value.toLowerCase() === engine.toLowerCase())),
  )
  return (line, token) => {
    const origin = origins[line - 1]
    if (!origin || 'path' in origin) return origin?.path || undefined
    // Crawlers with the same rules share a group, though each may have them from a place of its own.
    const group = starts.findLast(([start]) => start <= line)?.[1]
    const reader = group && group.names.length > 1 && (token ?? engineIn(group)[0])
    return placeOf((reader && rulesOf(reader).get(ruleText(origin))) || origin) || undefined
  }
}
