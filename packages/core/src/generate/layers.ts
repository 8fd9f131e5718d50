import { isNew } from '../collections.js'
import type { Setting } from '../config/directives.js'
import type { ConfigRule, Layer } from '../config/rule-layers.js'
import { closesEverything, isClosing, simplify } from '../protocol/pattern.js'
import { PatternIndex } from '../protocol/pattern-index.js'
import type { LayerFacts } from './layer-facts.js'

export interface Resolved {
  rules: ConfigRule[]
  settings: Setting[]
}

/** What a crawler's layers, lowest first, come to. docs/config.md states the rules. */
export function resolveLayers(all: LayerFacts[]): Resolved {
  const start = all.findLastIndex(({ withoutInherit }) => withoutInherit)
  const layers = all.slice(Math.max(start, 0))
  const given = layers.flatMap(({ layer }) => layer).flatMap(({ settings }) => settings)
  const settings = new Map(given.map((setting) => [setting.id, setting]))
  return { rules: resolveRules(layers), settings: [...settings.values()] }
}

function resolveRules(layers: LayerFacts[]): ConfigRule[] {
  // Where a layer closes the site after the last allow, no narrower rule counts. Those may be many, and are not read.
  const afterAllows = layers.slice(layers.findLastIndex(({ hasAllows }) => hasAllows) + 1)
  const isClosed = afterAllows.some(({ closes }) => closes)
  const rules = surviving(layers.map(({ layer, siteWide }) => (isClosed ? siteWide : rulesIn(layer))))
  const closing = closesEverything(rules) && rules.findLast(isClosing)
  return closing ? [{ ...closing, pattern: '/' }] : rules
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
