import type { Severity } from '../diagnostics/diagnostic.js'
import type { Line } from '../protocol/lines.js'
import type { Reading } from '../protocol/parse.js'
import type { LintSettings } from './settings.js'

export interface Finding {
  message: string
  hint: string
  line?: number
  /** The path that it is about. */
  url?: string
  /** For a note that the rule gave up. */
  code?: 'limit-reached'
  /** Where this case is milder or graver than the rule's own severity. */
  severity?: Severity
}

/** URLs that a framework's pages load. */
export interface Assets {
  /** What all of them start with, such as `/_next/static/`. It is encoded, and starts at the origin. */
  prefix: string
  /** What follows the prefix in a typical URL of each kind, such as `chunks/x.js`. */
  samples: string[]
}

export interface LintInput {
  file: Reading
  /** The lines as they were written. A generated file gives none, because it has no mistakes of spelling. */
  lines: readonly Line[]
  /** For a rule that tells of several URLs in one finding, and so has to leave out the accepted ones itself. */
  settings?: LintSettings
  // The rest is what a build knows, and a file's text doesn't say.
  origin?: string
  /** The path of the home page. */
  home?: string
  assets?: readonly Assets[]
}

export type LintRule = (input: LintInput, report: (finding: Finding) => void) => void

export const TOO_MANY_WILDCARDS = {
  code: 'limit-reached',
  severity: 'info',
  message: 'There are too many wildcards to compare every pair of rules, so some conflicts may go unreported.',
  hint: 'Try the URLs that matter with "robotsmith test", or list them under expect.',
} as const
