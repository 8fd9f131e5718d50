import { type Diagnostic, printable, stopOnErrors } from '@robotsmith/core/diagnostics'
import type { GenerateResult } from '@robotsmith/core/generate'
import { applyLintSettings, fold } from '@robotsmith/core/lint'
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
