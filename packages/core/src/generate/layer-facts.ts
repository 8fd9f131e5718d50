import { remembering } from '../collections.js'
import type { ConfigRule, Layer, Statement } from '../config/rule-layers.js'
import { matchesEverything, simplify } from '../protocol/pattern.js'

/** What the compiler and the checks need to know of a layer's rules. */
export interface LayerFacts {
  layer: Layer
  /** A group of it that says `inherit: false`. */
  withoutInherit?: Statement
  /** Its rule, if it is a `block` or what closes an environment. */
  block?: ConfigRule
  /** Its rules that match every URL. */
  siteWide: ConfigRule[]
  /** Whether it disallows every URL, and whether it allows every URL. */
  closes: boolean
  opens: boolean
  hasAllows: boolean
  wildcardAllows: ConfigRule[]
  disallows(): Iterable<ConfigRule>
  /** Whether it has an allow with the same pattern. */
  cancels(pattern: string): boolean
}

interface StatementFacts {
  siteWide: ConfigRule[]
  allowed: Set<string>
  wildcardAllows: ConfigRule[]
}

const factsOfStatement = remembering(readStatement, new WeakMap())

/** Each layer and statement is read once, however many crawlers and checks ask about it. */
export const factsOf = remembering(readLayer, new WeakMap())

function readLayer(layer: Layer): LayerFacts {
  const parts = layer.map(factsOfStatement)
  const siteWide = parts.flatMap((part) => part.siteWide)
  const allowing = parts.filter(({ allowed }) => allowed.size > 0)
  return {
    layer,
    withoutInherit: layer.find(({ dropsInherited }) => dropsInherited),
    block: layer.find(({ isBlock }) => isBlock)?.rules[0],
    siteWide,
    closes: siteWide.some(({ type }) => type === 'disallow'),
    opens: siteWide.some(({ type }) => type === 'allow'),
    hasAllows: allowing.length > 0,
    wildcardAllows:
      parts.length === 1 ? (parts[0]?.wildcardAllows ?? []) : parts.flatMap((part) => part.wildcardAllows),
    *disallows() {
      for (const { rules } of layer) for (const rule of rules) if (rule.type === 'disallow') yield rule
    },
    cancels: (pattern) => allowing.some(({ allowed }) => allowed.has(simplify(pattern))),
  }
}

function readStatement({ rules }: Statement): StatementFacts {
  const allows = rules.filter(({ type }) => type === 'allow')
  return {
    siteWide: rules.filter(({ pattern }) => matchesEverything(pattern)),
    allowed: new Set(allows.map(({ pattern }) => simplify(pattern))),
    wildcardAllows: allows.filter(({ pattern }) => pattern.includes('*')),
  }
}
