import { isNew } from '../collections.js'
import type { Setting } from '../config/directives.js'
import type { ConfigRule, Layer } from '../config/rule-layers.js'
import { closesEverything, simplify } from '../protocol/pattern.js'
import { PatternIndex } from '../protocol/pattern-index.js'

export interface Resolved {
  rules: ConfigRule[]
  settings: Setting[]
}

/** What a crawler's layers, lowest first, come to. docs/config.md states the rules. */
export function resolveLayers(all: Layer[]): Resolved {
  const afresh = all.findLastIndex((layer) => layer.some((statement) => statement.startsAfresh))
  const layers = all.slice(Math.max(afresh, 0))
  const settings = new Map(layers.flat().flatMap(({ settings }) => settings.map((setting) => [setting.id, setting])))
  const rules = surviving(layers.map(rulesIn))
  const closing = closesEverything(rules) && rules.findLast(({ pattern }) => simplify(pattern).length <= 2)
  return { rules: closing ? [{ ...closing, pattern: '/' }] : rules, settings: [...settings.values()] }
}

const rulesIn = (layer: Layer): ConfigRule[] =>
  layer.length > 1 ? layer.flatMap(({ rules }) => rules) : (layer[0]?.rules ?? [])

/** Goes from the last layer to the first, so that a cancelled disallow never gets to drop an allow. */
function surviving(layers: ConfigRule[][]): ConfigRule[] {
  const cancelling = new Set<string>()
  const covering = new PatternIndex<true>()
  const first = layers.findIndex((rules) => rules.length > 0)
  const kept = [...layers]
  for (let level = layers.length - 1; level > first && first >= 0; level--) {
    for (const { type, pattern } of layers[level] ?? []) if (type === 'allow') cancelling.add(simplify(pattern))
    for (const { type, pattern } of kept[level] ?? []) if (type === 'disallow') covering.add(pattern, true, 0)
    kept[level - 1] = (layers[level - 1] ?? []).filter(({ type, pattern }) =>
      type === 'allow' ? !covering.findCovering(pattern) : !cancelling.has(simplify(pattern)),
    )
  }
  const seen = { allow: new Set<string>(), disallow: new Set<string>() }
  return ([] as ConfigRule[]).concat(...kept).filter(({ type, pattern }) => isNew(seen[type], pattern))
}
