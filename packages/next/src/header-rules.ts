import type { NextConfig } from 'next'
import { type Environment, matchesEverything, noindexPatterns } from 'robotsmith/internal'
import type { Header } from './routes.js'

type Condition = Pick<Header, 'has' | 'missing'>

/** Next refuses a source past 4096 characters. */
const LONGEST_EXPRESSION = 3000

export const escaped = (text: string): string => text.replace(/[^\w/%-]/g, '\\$&')

/** An environment's noindex, as rules for Next's `headers()`. */
export function headersFor(
  environment: Environment,
  { basePath = '', i18n }: NextConfig,
  condition: Condition,
): Header[] {
  const expressions = noindexPatterns(environment)
    .filter((pattern) => !pattern.includes('?'))
    .flatMap((pattern) => {
      if (!i18n || matchesEverything(pattern) || !(pattern.startsWith(`${basePath}/`) || pattern.startsWith('*')))
        return expressionOf(pattern)
      // Next puts the default locale into a path that has none before it matches, and that must not count.
      const prefix = `${basePath}/${i18n.defaultLocale}`
      const rest = pattern.startsWith('*') ? pattern : pattern.slice(basePath.length).replace(/^\/(\$?)$/, '$1')
      return [`(?!${escaped(prefix.slice(1))}(?:/|$))${expressionOf(pattern)}`, expressionOf(prefix + rest)]
    })
  return batches(expressions).map((batch) => ({
    // One lookahead, since Next takes no capturing group and lets a final slash be optional.
    source: `/:path((?=${batch.join('|')}).*)`,
    basePath: false,
    locale: false,
    headers: [{ key: 'X-Robots-Tag', value: 'noindex' }],
    ...condition,
  }))
}

/** What must follow the path's first slash. Each gap ends at the first match of the text after it, so nothing backtracks. */
function expressionOf(pattern: string): string {
  const isAnchored = pattern.endsWith('$')
  const [head = '', ...parts] = (isAnchored ? pattern.slice(0, -1) : pattern).split(/\*+/).map(escaped)
  const gaps = parts.map((part, index) => {
    // The slash that the source has taken may be the one that the pattern wants.
    const text = index === 0 && !head && part.startsWith('/') ? `(?<=/)${part.slice(1)}` : part
    return index === parts.length - 1 ? `.*${text}` : `(?:(?!${text}).)*${text}`
  })
  return head.slice(1) + gaps.join('') + (isAnchored ? '$' : '')
}

function batches(expressions: string[]): string[][] {
  const all: string[][] = []
  let length = Number.POSITIVE_INFINITY
  for (const expression of expressions) {
    length += expression.length + 1
    if (length > LONGEST_EXPRESSION) {
      all.push([])
      length = expression.length
    }
    all.at(-1)?.push(expression)
  }
  return all
}
