import type { Diagnostic } from '../diagnostics/diagnostic.js'

/** A value of the config, with its place there. */
export interface Placed<T = string> {
  value: T
  path: string
}

/** Takes a mistake and its place. */
export type ReportMistake = (mistake: Diagnostic, path: string) => void

/** The keys for which a build or a command refuses `undefined`. */
export const RULE_KEYS = ['allow', 'disallow', 'block', 'groups', 'noindex', 'indexing', 'paths', 'except']

export function keyPath(parent: string, key: string): string {
  if (!/^[\w$-]+$/.test(key)) return `${parent}[${JSON.stringify(key)}]`
  return parent ? `${parent}.${key}` : key
}
