import { CHECKS, type CheckCode, type ErrorCode } from './codes.js'

export type Severity = 'error' | 'warning' | 'info'

/** One finding: what happened and why, where, and what to do. */
export interface Diagnostic {
  /** A permanent name, listed in docs/diagnostics.md. */
  code: string
  severity: Severity
  message: string
  /** The fix. */
  hint: string
  /** The place in the config, such as `groups[1].disallow[0]`. */
  path?: string
  /** The line of robots.txt, counted from 1. */
  line?: number
  /** The URL or path that it is about, such as one that is blocked or missing. */
  url?: string
}

type Place = Pick<Diagnostic, 'path' | 'line' | 'url'>

/** A mistake, which no setting turns off. */
export function mistake(code: ErrorCode, message: string, hint: string, place?: Place): Diagnostic {
  return { code, severity: 'error', message, hint, ...place }
}

/** The result of a check, whose severity the config's `lint` key may change. */
export function finding(code: CheckCode, message: string, hint: string, place?: Place): Diagnostic {
  return { code, severity: CHECKS[code], message, hint, ...place }
}

export const isError = ({ severity }: Diagnostic): boolean => severity === 'error'

/** Drops repeats, which arise when several environments share a mistake. */
export function distinct(diagnostics: Diagnostic[]): Diagnostic[] {
  return [
    ...new Map(
      diagnostics.map((found) => [`${found.code} ${found.path ?? found.url ?? found.line} ${found.message}`, found]),
    ).values(),
  ]
}
