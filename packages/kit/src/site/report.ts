import type { Diagnostic } from '@robotsmith/core/diagnostics/diagnostic'
import { stopOnErrors } from '@robotsmith/core/diagnostics/error'
import { printable } from '@robotsmith/core/diagnostics/text'
import type { GenerateResult } from '@robotsmith/core/generate/generate'
import { fold } from '@robotsmith/core/lint/fold'
import { applyLintSettings } from '@robotsmith/core/lint/settings'
import { labelOf } from '../load/generate-from.js'
import type { Prepared } from './prepare.js'
import { logOf, warnOf } from './site.js'

/** Stops the build for errors, as the `lint` key has them, and gives the other findings. */
export function failOnErrors({ site, loaded, file }: Prepared, findings: Diagnostic[]): Diagnostic[] {
  const left = fold(applyLintSettings(findings, file.environment.lint))
  const asError = (found: Diagnostic): Diagnostic =>
    site.isStrict && found.severity === 'warning' ? { ...found, severity: 'error' } : found
  stopOnErrors(left.map(asError), labelOf(loaded))
  return left
}

/** Stops the build for errors, and prints warnings. */
export function report(prepared: Prepared, findings: Diagnostic[]): Diagnostic[] {
  const left = failOnErrors(prepared, findings)
  warnOf(prepared.site, prepared.loaded, left)
  return left
}

/** The last step of every build. Its lines are logged only once nothing has failed. */
export function conclude(prepared: Prepared, where: string, findings: Diagnostic[] = [], summary = ''): GenerateResult {
  const { name, source } = prepared.decision
  const diagnostics = report(prepared, [...findings, ...prepared.diagnostics])
  if (summary) logOf(prepared.site).info(`Indexing rules: ${summary}`)
  logOf(prepared.site).info(printable(`robots.txt for ${name} (${source}) → ${where}`))
  return { text: prepared.file.text, environment: { name, source }, diagnostics }
}
