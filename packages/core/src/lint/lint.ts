import { type Diagnostic, distinct, mistake } from '../diagnostics/diagnostic.js'
import { cutToBytes, exceedsBytes, MAX_FILE_BYTES } from '../protocol/limits.js'
import type { Line } from '../protocol/lines.js'
import { read, refuseOversized } from '../protocol/parse.js'
import { fold } from './fold.js'
import { runRules } from './run-rules.js'
import { applyLintSettings, type LintSettings } from './settings.js'
import { whyUnreadable } from './unreadable.js'

/**
 * Finds what crawlers will ignore or misread in a robots.txt.
 *
 * @example
 * lint('User-agent: *\nDisalow: /admin/') // [{ code: 'key-unknown', line: 2, … }]
 * @throws RobotsError for a text past 10 MiB.
 */
export const lint = (text: string): Diagnostic[] => lintWith(text, {})

/** The same, under a config's `lint` key. */
export function lintWith(text: string, settings: LintSettings): Diagnostic[] {
  refuseOversized(text)
  const unreadable = whyUnreadable(text)
  if (unreadable) return [unreadable]

  const lines: Line[] = []
  const file = read(cutToBytes(text, MAX_FILE_BYTES), (line) => lines.push(line))
  const found = applyLintSettings(runRules({ file, lines, settings }), settings)
  if (!exceedsBytes(text, MAX_FILE_BYTES)) return fold(distinct(found)).sort(byLine)

  const line = lines.at(-1)?.number
  const cut = mistake(
    'too-large',
    'The file passes 500 KiB here, and Google ignores the rest.',
    'Replace lists of paths with prefixes or wildcards.',
    { line },
  )
  return [...fold(distinct(found.filter((each) => each.line !== line))).sort(byLine), cut]
}

const byLine = (a: Diagnostic, b: Diagnostic): number => (a.line ?? 0) - (b.line ?? 0)
