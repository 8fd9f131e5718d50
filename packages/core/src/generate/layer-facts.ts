import type { ConfigRule, Layer, Statement } from '../config/rule-layers.js'
import { isClosing, matchesEverything, simplify } from '../protocol/pattern.js'

/** What the checks ask of a layer. */
export interface LayerFacts {
  layer: Layer
  /** A group of it that says `inherit: false`. */
  afresh?: Statement
  /** Its rule, if it is a `block` or what closes an environment. */
  block?: ConfigRule
  /** Whether it disallows every URL, and whether it allows every URL. */
  closes: boolean
  opens: boolean
  wildcardAllows: ConfigRule[]
  disallows(): Iterable<ConfigRule>
  /** Whether it has an allow with the same pattern. */
  cancels(pattern: string): boolean
}

interface StatementFacts {
  closes: boolean
  opens: boolean
  allowed: Set<string>
  wildcardAllows: ConfigRule[]
}

/** Gives a function that reads each layer and statement once, however many crawlers they reach. */
export function layerFacts(): (layer: Layer) => LayerFacts {
  const factsOfStatement = remembering(readStatement)
  return remembering((layer: Layer): LayerFacts => {
    const parts = layer.map(factsOfStatement)
    const allowing = parts.filter(({ allowed }) => allowed.size > 0)
    return {
      layer,
      afresh: layer.find(({ startsAfresh }) => startsAfresh),
      block: layer.find(({ isBlock }) => isBlock)?.rules[0],
      closes: parts.some(({ closes }) => closes),
      opens: parts.some(({ opens }) => opens),
      wildcardAllows:
        parts.length === 1 ? (parts[0]?.wildcardAllows ?? []) : parts.flatMap((part) => part.wildcardAllows),
      *disallows() {
        for (const { rules } of layer) for (const rule of rules) if (rule.type === 'disallow') yield rule
      },
      cancels: (pattern) => allowing.some(({ allowed }) => allowed.has(simplify(pattern))),
    }
  })
}

function readStatement({ rules }: Statement): StatementFacts {
  const allows = rules.filter(({ type }) => type === 'allow')
  return {
    closes: rules.some(isClosing),
    opens: allows.some(({ pattern }) => matchesEverything(pattern)),
    allowed: new Set(allows.map(({ pattern }) => simplify(pattern))),
    wildcardAllows: allows.filter(({ pattern }) => pattern.includes('*')),
  }
}

function remembering<Key, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  const known = new Map<Key, Value>()
  return (key) => {
    if (!known.has(key)) known.set(key, compute(key))
    return known.get(key) as Value
  }
}
