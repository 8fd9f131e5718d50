import { mistake } from '../diagnostics/diagnostic.js'
import { quote } from '../diagnostics/text.js'
import { type BareRule, matchesEverything, type RuleType } from '../protocol/pattern.js'
import { readDelay, readOthers, type Setting } from './directives.js'
import { readNames } from './names.js'
import { readPattern } from './paths.js'
import { readSignals } from './signals.js'
import type { FileConfig, GroupConfig, OneOrMany, Rules } from './types.js'
import { keyPath, placed, type ReportMistake, toList } from './values.js'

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

export function readRules(
  type: RuleType,
  given: OneOrMany<string> | undefined,
  list: string,
  report: ReportMistake,
  urlHint?: (url: string) => string,
): ConfigRule[] {
  const isList = Array.isArray(given)
  const rules: ConfigRule[] = []
  ;((isList ? given : [given]) as (string | undefined)[]).forEach((written, position) => {
    if (written === undefined) return
    const pattern = readPattern(written, urlHint, list === 'disallow')
    const index = isList ? position : undefined
    if (typeof pattern === 'string') rules.push({ type, pattern, list, index })
    else report(pattern, placeOf({ type, pattern: written, list, index }))
  })
  return rules
}

function readStatement(given: Rules, place: string, report: ReportMistake): Statement {
  const read = (type: RuleType): ConfigRule[] => readRules(type, given[type], keyPath(place, type), report)
  const rules = read('disallow').concat(read('allow'))
  return {
    path: place,
    rules,
    settings: [
      ...readDelay(given, place, report),
      ...readSignals(given, place, report),
      ...readOthers(given, place, report),
    ],
  }
}

export function readTargets(given: FileConfig, place: string, report: ReportMistake): Targets {
  const targets = new Map<string, Target>()
  const target = (name: string, path: string): Target => {
    const found = targets.get(name.toLowerCase()) ?? { name, path, groups: [] }
    targets.set(name.toLowerCase(), found)
    return found
  }
  target('*', place).groups.push(readStatement(given, place, report))

  for (const { value: name, path } of readNames(given.block, keyPath(place, 'block'), report))
    target(name, path).block = blockAt(path)

  for (const { value: group, path } of placed<GroupConfig>(given.groups, keyPath(place, 'groups'))) {
    const names = readNames(group.userAgent, `${path}.userAgent`, report)
    if (toList(group.userAgent).length === 0)
      report(
        mistake(
          'agent-invalid',
          'names no crawler.',
          "Add the crawler or selector that these rules are for, such as userAgent: 'GPTBot'.",
        ),
        path,
      )
    const statement = {
      ...readStatement(group, path, report),
      dropsInherited: group.inherit === false,
      comment: group.comment,
    }
    const opening = statement.rules.find(({ type, pattern }) => type === 'allow' && matchesEverything(pattern))
    for (const { value: name, path: namePath } of names) {
      const { groups, block } = target(name, namePath)
      if (groups.at(-1) !== statement) groups.push(statement)
      if (block && opening)
        report(
          mistake(
            'block-conflict',
            `opens the site to ${quote(name)}, which is also in block.`,
            'To keep it blocked, remove this allow. To let it in, take it out of block.',
          ),
          placeOf(opening),
        )
    }
  }
  return targets
}
