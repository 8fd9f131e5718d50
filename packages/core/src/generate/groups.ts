import { groupBy, isNew, remembering } from '../collections.js'
import type { Setting } from '../config/directives.js'
import type { ConfigRule, Layer, Statement } from '../config/rule-layers.js'
import type { Environment } from '../config/validate.js'
import type { Placed } from '../config/values.js'
import { USAGE_TOKEN } from '../crawlers/registry.js'
import { MAX_FILE_BYTES } from '../protocol/limits.js'
import { closesEverything, ruleText } from '../protocol/pattern.js'
import { addressesTraining, crawlersToName, layersOf } from './crawlers.js'
import { factsOf } from './layer-facts.js'
import { type Resolved, resolveLayers } from './layers.js'

export interface OutputGroup {
  names: Placed[]
  comments: Set<string>
  rules: ConfigRule[]
  /** Whole lines, such as `Crawl-delay: 5`. */
  directives: Placed[]
}

/** One group for each set of crawlers with the same rules. Gives up, with nothing, once they can't fit in a file. */
export function outputGroups(environment: Environment): OutputGroup[] | undefined {
  const signatureOf = layerSignatures()
  const bySignature = new Map<string, OutputGroup>()
  const shareWithEqual = groupsByRules()
  const commented = new Set<Layer | Statement>()
  let size = 0

  const names = crawlersToName(environment)
  if (statesNoTraining(environment) && !names.some(({ value }) => value === USAGE_TOKEN))
    names.push({ value: USAGE_TOKEN, path: '' })

  for (const name of names) {
    const layers = layersOf(name.value, environment)
    const signature = signatureOf(layers)
    let group = bySignature.get(signature)
    if (!group) {
      const { rules, settings } = resolveLayers(layers.map(factsOf))
      const fresh = { names: [], comments: new Set<string>(), rules, directives: directiveLines(settings) }
      const length = lengthOf(fresh)
      group = shareWithEqual(fresh, length)
      bySignature.set(signature, group)
      if (group === fresh) size += length
      if (size > MAX_FILE_BYTES) return undefined
    }
    group.names.push(name)
    // A comment goes above the first group that its rules reach.
    for (const layer of layers.filter((each) => isNew(commented, each)))
      for (const statement of layer)
        if (statement.comment && isNew(commented, statement)) group.comments.add(statement.comment)
  }
  return [...new Set(bySignature.values())]
}

export const resolveFor = (token: string, environment: Environment): Resolved =>
  resolveLayers(layersOf(token, environment).map(factsOf))

/** An open path under `__usage_ai-training` states consent, so we add that name only if all paths are blocked. */
function statesNoTraining(environment: Environment): boolean {
  if (!addressesTraining(environment)) return false
  return closesEverything(resolveFor(USAGE_TOKEN, environment).rules)
}

function directiveLines(settings: Setting[]): Placed[] {
  const lists = groupBy(settings, ({ id, key, listPrefix }) => (listPrefix === undefined ? id : key + listPrefix))
  return [...lists.values()].flatMap((list) => {
    const [{ key, values, listPrefix, path }] = list
    const texts = listPrefix === undefined ? values : [listPrefix + list.flatMap((each) => each.values).join(', ')]
    return texts.map((text) => ({ value: `${key}: ${text}`.trimEnd(), path }))
  })
}

/** Gives layers with the same content the same key, so that crawlers with the same rules are resolved once. */
function layerSignatures(): (layers: Layer[]) => string {
  let count = 0
  const idOf = remembering((_content: string | Statement) => count++)
  const idOfStatement = remembering((statement: Statement) => idOf(contentOf(statement) ?? statement))
  const idOfLayer = remembering((layer: Layer) => idOf(layer.map(idOfStatement).join()))
  return (layers) => layers.map(idOfLayer).join()
}

/** Long lists are seldom repeated, and cost more to compare than to resolve. */
function contentOf({ rules, settings, dropsInherited }: Statement): string | undefined {
  if (rules.length > 100) return undefined
  return JSON.stringify([rules.map(ruleText), settings.map(({ id, values }) => [id, values]), !dropsInherited])
}

function lengthOf({ rules, directives }: OutputGroup): number {
  return (
    rules.reduce((sum, { type, pattern }) => sum + type.length + pattern.length + 3, 0) +
    directives.reduce((sum, { value }) => sum + value.length + 1, 0)
  )
}

/** Gives an earlier group with the same lines in any order, else the group itself. Sorts only where lengths tie. */
function groupsByRules(): (group: OutputGroup, length: number) => OutputGroup {
  const firstOfLength = new Map<number, OutputGroup | undefined>()
  const byLines = new Map<string, OutputGroup>()
  const share = (group: OutputGroup): OutputGroup => {
    const lines = [...group.rules.map(ruleText), ...group.directives.map(({ value }) => value)].sort().join('\n')
    if (!byLines.has(lines)) byLines.set(lines, group)
    return byLines.get(lines) ?? group
  }
  return (group, length) => {
    const [isFirst, first] = [!firstOfLength.has(length), firstOfLength.get(length)]
    firstOfLength.set(length, isFirst ? group : undefined)
    if (first) share(first)
    return isFirst ? group : share(group)
  }
}
