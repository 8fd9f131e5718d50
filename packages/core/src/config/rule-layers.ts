import { mistake } from '../diagnostics/diagnostic.js'
import { quote } from '../diagnostics/text.js'
import { type BareRule, matchesEverything, type RuleType } from '../protocol/pattern.js'
import { readDelay, readOthers, type Setting } from './directives.js'
import type { Field, ListField } from './field.js'
import { readNames } from './names.js'
import { readPattern } from './paths.js'
import { readSignals } from './signals.js'
import type { FileConfig, Rules } from './types.js'

/** A rule with its place in the config. The place is put together only when a message needs it. */
export interface ConfigRule extends BareRule {
  list: string
  index?: number
}

export const placeOf = ({ list, index }: ConfigRule): string => (index === undefined ? list : `${list}[${index}]`)

/** What one group, one `block` or the top level says. */
export interface Statement {
  /** Its place in the config. */
  path: string
  rules: ConfigRule[]
  settings: Setting[]
  isBlock?: boolean
  /** The group says `inherit: false`. */
  dropsInherited?: boolean
  comment?: string
}

/** Statements that are applied together, so that none overrides another. */
export type Layer = Statement[]

/** The `block` and the groups that the config has for one `userAgent`: `*`, a selector or a name. */
export interface Target {
  name: string
  /** Where it is first named. */
  path: string
  block?: Statement
  groups: Layer
}

/** By lower-case name, in the order of first mention. */
export type Targets = ReadonlyMap<string, Target>

export const blockAt = (list: string): Statement => ({
  path: list,
  isBlock: true,
  rules: [{ type: 'disallow', pattern: '/', list }],
  settings: [],
})

/** Lists of rules may be very long, so this makes no field for an item that is right. */
function readRules(type: RuleType, given: ListField): ConfigRule[] {
  const { value, path: list } = given
  const isList = Array.isArray(value)
  const rules: ConfigRule[] = []
  ;(isList ? value : [value]).forEach((written, position) => {
    if (written === undefined) return
    const pattern = readPattern(written, undefined, list === 'disallow')
    const index = isList ? position : undefined
    if (typeof pattern === 'string') rules.push({ type, pattern, list, index })
    else given.report(pattern, placeOf({ type, pattern: written, list, index }))
  })
  return rules
}

function readStatement(given: Field<Rules>): Statement {
  return {
    path: given.path,
    rules: readRules('disallow', given.at('disallow')).concat(readRules('allow', given.at('allow'))),
    settings: [...readDelay(given.at('crawlDelay')), ...readSignals(given), ...readOthers(given.at('other'))],
  }
}

export function readTargets(file: Field<FileConfig>): Targets {
  const targets = new Map<string, Target>()
  const target = ({ value: name, path }: Field): Target => {
    const found = targets.get(name.toLowerCase()) ?? { name, path, groups: [] }
    targets.set(name.toLowerCase(), found)
    return found
  }
  target(file.with('*')).groups.push(readStatement(file))

  for (const name of readNames(file.at('block'))) target(name).block = blockAt(name.path)

  for (const group of file.at('groups').items()) {
    const userAgents = group.at('userAgent')
    const names = readNames(userAgents)
    if (userAgents.items().length === 0)
      group.refuse(
        'names no crawler.',
        "Add the crawler or selector that these rules are for, such as userAgent: 'GPTBot'.",
        'agent-invalid',
      )
    const { inherit, comment } = group.value
    const statement = { ...readStatement(group), dropsInherited: inherit === false, comment }
    const opening = statement.rules.find(({ type, pattern }) => type === 'allow' && matchesEverything(pattern))
    for (const name of names) {
      const { groups, block } = target(name)
      if (groups.at(-1) !== statement) groups.push(statement)
      if (block && opening)
        group.report(
          mistake(
            'block-conflict',
            `opens the site to ${quote(name.value)}, which is also in block.`,
            'To keep it blocked, remove this allow. To let it in, take it out of block.',
          ),
          placeOf(opening),
        )
    }
  }
  return targets
}
