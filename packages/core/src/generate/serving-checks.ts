import { type Diagnostic, distinct } from '../diagnostics/diagnostic.js'
import { applyLintSettings } from '../lint/settings.js'
import { openEnvironment } from './access-checks.js'
import { failedExpectations } from './expect.js'
import type { EnvironmentFile } from './file.js'
import { homeOf, type SiteFacts } from './sitemaps.js'

/** The checks that are errors by default. A server runs only these, so its bundle holds no lint rule. */
export function checkServable(file: EnvironmentFile, facts: SiteFacts, isLenient = false): Diagnostic[] {
  const { environment, sitemapProblems } = file
  const problems = sitemapProblems.map((found): Diagnostic => (isLenient ? { ...found, severity: 'warning' } : found))
  const tunable = [...distinct(problems), ...openEnvironment(file, homeOf(environment, facts))]
  return [...failedExpectations(file), ...applyLintSettings(tunable, environment.lint)]
}
