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

/** URLs that a framework's pages load. */
export interface Assets {
  /** What all of them start with, such as `/_next/static/`. It is encoded, and starts at the origin. */
  prefix: string
  /** What follows the prefix in a typical URL of each kind, such as `chunks/x.js`. */
  samples: string[]
}

/** What a build knows, and a file's text doesn't say. */
export interface KnownSite {
  origin?: string
  /** The path of the home page. */
  home?: string
  assets?: readonly Assets[]
}

/** A rule about what a file means. These run on our own output too. */
export interface MeaningRule<Code extends string = string> {
  code: Code
  severity: Severity
  check(file: Reading, report: Report, site: KnownSite): void
}

/** A rule about how a file is spelt. Our own output can't break these. */
export interface SpellingRule<Code extends string = string> {
  code: Code
  severity: Severity
  check(lines: readonly Line[], report: Report): void
}

export function runRules<Subject>(
  rules: readonly {
    code: string
    severity: Severity
    check(subject: Subject, report: Report, site: KnownSite): void
  }[],
  subject: Subject,
  site: KnownSite = {},
): Diagnostic[] {
  const found: Diagnostic[] = []
  for (const { code, severity, check } of rules)
    check(subject, (finding) => found.push({ code, severity, ...finding }), site)
  return found
}
