// What a user must add to vercel.json.
import { headerValue, type IndexingRule, type Instruction } from '../../protocol/indexing.js'
import { matchesEverything, spelledFromRoot } from '../../protocol/pattern.js'
import type { Need } from '../planner.js'
import { blocksFor, patternsFor } from './headers-blocks.js'

/** `path` has a `*` for each gap. */
function entryFor(path: string, instructions: Instruction[], host?: string): string {
  const parts = path.split('*').map((part) => part.replace(/[:(){}+\\]/g, '\\$&'))
  return JSON.stringify({
    source: parts.join('(.*)'),
    has: host && [{ type: 'host', value: host.replaceAll('.', '\\.').replace('*', '.*') }],
    headers: [{ key: 'X-Robots-Tag', value: headerValue(instructions) }],
  })
}

const adviceFor = (entries: string[]): string =>
  `On Vercel, add to the end of the "headers" list of vercel.json: ${entries.join(', ')}`

export const vercelMirrorAdvice = (rule: IndexingRule): string => adviceFor([entryFor('/*', [rule], rule.host)])

/** vercel.json is for every deployment, so what may be meant for a preview would reach production through it. */
const isSafeToAdvise = ({ rule: { pattern, path = '' }, target }: Need): boolean =>
  (target === 'files' || target === 'app-routes') &&
  !matchesEverything(pattern) &&
  !pattern.includes('?') &&
  !/^environments\b(?!\.production\.)/.test(path)

/** The entries for all of a build's needs at once, since a later one replaces an earlier one that it overlaps. */
export function vercelAdvice(need: Need, all: Need[]): string | undefined {
  if (!isSafeToAdvise(need)) return undefined
  const blocks = patternsFor(need) && blocksFor(all.filter((each) => !each.isOptional && isSafeToAdvise(each)))
  const own = { source: spelledFromRoot(need.rule.pattern), instructions: [need.rule] }
  return adviceFor((blocks ?? [own]).map(({ source, instructions }) => entryFor(source, instructions)))
}
