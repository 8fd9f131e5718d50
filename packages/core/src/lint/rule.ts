import type { Diagnostic, Severity } from '../diagnostics/diagnostic.js'
import type { Line } from '../protocol/lines.js'
import type { Reading } from '../protocol/parse.js'

export interface Finding {
  message: string
  hint: string
  line?: number
  /** Where this case is milder or graver than the rule's own severity. */
  severity?: Severity
}

export type Report = (finding: Finding) => void

/** A rule about what a file means. These run on our own output too. */
export interface MeaningRule<Code extends string = string> {
  code: Code
  severity: Severity
  check(file: Reading, report: Report): void
}

/** A rule about how a file is spelt. Our own output can't break these. */
export interface SpellingRule<Code extends string = string> {
  code: Code
  severity: Severity
  check(lines: readonly Line[], report: Report): void
}

export function runRules<Subject>(
  rules: readonly { code: string; severity: Severity; check(subject: Subject, report: Report): void }[],
  subject: Subject,
): Diagnostic[] {
  const found: Diagnostic[] = []
  for (const { code, severity, check } of rules) check(subject, (finding) => found.push({ code, severity, ...finding }))
  return found
}
