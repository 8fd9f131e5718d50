import { codeAt } from './characters.js'

export type RuleType = 'allow' | 'disallow'

export interface BareRule {
  type: RuleType
  /** Percent-encoded, as crawlers compare it. */
  pattern: string
}

/** The longest rule wins, and Allow wins a tie (RFC 9309 §2.2.2). */
export const priorityOf = ({ type, pattern }: BareRule): number => pattern.length * 2 + (type === 'allow' ? 1 : 0)

export const ruleText = ({ type, pattern }: BareRule): string => (type === 'allow' ? 'Allow: ' : 'Disallow: ') + pattern

/** False for a pattern that no requested URL can match: those start with `/`, and have their spaces encoded. */
export const canMatch = (pattern: string): boolean => /^[/*][!-~]*$/.test(pattern)

/** The shortest spelling that matches the same URLs: runs of `*` are one, and a final `*` or `*$` adds nothing. */
export function simplify(pattern: string): string {
  if (!pattern.includes('*') || !/\*(\*|\$?$)/.test(pattern)) return pattern
  // A star after a dollar sign makes that sign literal, so it stays.
  return pattern.replace(/\*+/g, '*').replace(/(?<!\$)\*\$?$|(?<=\$\*)\$$/, '') || '/'
}

export function matchesEverything(pattern: string): boolean {
  const simple = simplify(pattern)
  return simple === '/' || simple === '*/'
}

/** Whether a rule disallows every URL, whatever others allow. */
export const isClosing = ({ type, pattern }: BareRule): boolean => type === 'disallow' && matchesEverything(pattern)

/** Whether the rules leave no URL open. */
export function closesEverything(rules: readonly BareRule[]): boolean {
  return (
    rules.every(({ type, pattern }) => type === 'disallow' || !canMatch(pattern)) &&
    rules.some(({ pattern }) => matchesEverything(pattern))
  )
}

/** To Google, allowing `/a/index.html` also allows `/a/$`. */
export function impliedFolder({ type, pattern }: BareRule): string | undefined {
  if (type !== 'allow') return undefined
  const slash = pattern.lastIndexOf('/')
  return slash >= 0 && pattern.startsWith('/index.htm', slash) ? `${pattern.slice(0, slash)}/$` : undefined
}

const STAR = 42
const DOLLAR = 36

/** A quick test of a rule's first two parts, which is false for most rules that don't match a path and for none that does. */
export function mayMatch(rule: BareRule, path: string): boolean {
  const { pattern } = rule
  for (let at = 0; at < pattern.length; at++) {
    const code = codeAt(pattern, at)
    if (code === DOLLAR) break
    const fits = code === STAR ? holdsTextAfter(at, pattern, path) : at < path.length && code === codeAt(path, at)
    if (!fits) return impliedFolder(rule) !== undefined
    if (code === STAR) break
  }
  return true
}

/** Whether the path has the text that follows a star, up to the next star or the end. */
function holdsTextAfter(star: number, pattern: string, path: string): boolean {
  const next = pattern.indexOf('*', star + 1)
  const end = next >= 0 ? next : pattern.length - (pattern.endsWith('$') ? 1 : 0)
  return path.includes(pattern.slice(star + 1, end), star)
}

/** The pattern as it must match a whole path: without its `$`, or else with a final `*`. */
export function spelledOut(pattern: string): string {
  const simple = simplify(pattern)
  return simple.endsWith('$') ? simple.slice(0, -1) : simple.endsWith('*') ? simple : `${simple}*`
}

/** As `spelledOut`, for a platform whose paths must start with a slash. One that starts with a star and a slash can't. */
export const spelledFromRoot = (pattern: string): string => spelledOut(pattern).replace(/^\*(?!\/)/, '/*')

/**
 * Paths that stand for all that a pattern matches: another pattern covers it exactly if it matches each of them.
 * Their gaps are filled with `*`, which no pattern can match but by a wildcard of its own.
 */
export function genericPaths(pattern: string): string[] {
  const path = spelledOut(pattern)
  if (path.startsWith('/')) return [path]
  return path.startsWith('*/') ? [`/${path}`, path.slice(1)] : [`/${path}`]
}

/** A path that the pattern matches, to show to people. */
export function examplePath(pattern: string): string {
  const path = simplify(pattern).replace(/\$$/, '').replaceAll('*', 'x')
  return path.startsWith('/') ? path : `/${path}`
}

/** `/*$` looks as if it matched URLs with a dollar sign, and matches all. */
export const isDollarTrap = (pattern: string): boolean => /^\/?\*+\$$/.test(pattern)
