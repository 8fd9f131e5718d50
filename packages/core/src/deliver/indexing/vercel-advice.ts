// What a user must add to vercel.json.
import { headerValue, type IndexingRule, type Instruction } from '../../protocol/indexing.js'
import { matchesEverything, spelledFromRoot } from '../../protocol/pattern.js'
import { blocksFor, patternsFor } from './headers-blocks.js'
import type { Need } from './planner.js'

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
  (target === 'files' || target === 'app-routes') && !matchesEverything(pattern) && !/^environments\b/.test(path)

/** Each need gets the entries for all of a build's needs, since a later one replaces an earlier one that it overlaps. */
export function vercelAdviser(all: Need[]): (need: Need) => string | undefined {
  let forAll: { advice?: string } | undefined
  const adviseAll = (): string | undefined => {
    const blocks = blocksFor(all.filter((each) => !each.isOptional && isSafeToAdvise(each)))
    return blocks && adviceFor(blocks.map(({ source, instructions }) => entryFor(source, instructions)))
  }
  return (need) => {
    if (!isSafeToAdvise(need)) return undefined
    forAll ??= { advice: adviseAll() }
    const { rule } = need
    return (patternsFor(need) && forAll.advice) ?? adviceFor([entryFor(spelledFromRoot(rule.pattern), [rule])])
  }
}
