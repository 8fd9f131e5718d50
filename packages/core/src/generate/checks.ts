import { LINT_RULES } from '../diagnostics/codes.js'
import { type Diagnostic, finding } from '../diagnostics/diagnostic.js'
import { quote } from '../diagnostics/text.js'
import { fold } from '../lint/fold.js'
import { foreignSyntaxIn } from '../lint/rules/path-syntax.js'
import { intendedByConfig, runRules } from '../lint/run-rules.js'
import { applyLintSettings } from '../lint/settings.js'
import { rulesIn } from '../lint/walk.js'
import { groupByKind } from '../protocol/indexing.js'
import { noindexedHome } from './access-checks.js'
import { defeatedRules } from './defeated.js'
import type { EnvironmentFile } from './file.js'
import { endingBingRules, hiddenNoindex } from './noindex-checks.js'
import { basePath, homeOf, originOf, type SiteFacts } from './sitemaps.js'

const RANKING_CODES = ['wildcard-conflict', 'rule-never-decides']

/** The checks on a generated file that are warnings by default. */
export function checkFile(made: EnvironmentFile, facts: SiteFacts): Diagnostic[] {
  const home = homeOf(made.environment, facts)
  const settings = made.environment.lint
  const input = {
    file: made.reading,
    lines: [],
    origin: originOf(made.environment, facts),
    home,
    assets: facts.assets,
    settings,
  }
  const linted = runRules(input, intendedByConfig(made.environment.access === 'public')).map((found) => {
    const path = found.line === undefined ? undefined : made.placeOfLine(found.line)
    return path ? { ...found, path } : found
  })
  // A lint rule may have reported that a rule loses to another, and one warning is enough.
  const told = new Set(linted.filter(({ code }) => RANKING_CODES.includes(code)).map(({ path }) => path))
  const defeated = defeatedRules(made).filter(({ path }) => !told.has(path))
  const found = [
    ...noindexedHome(made, home),
    ...defeated,
    ...linted,
    ...foreignIndexingPaths(made),
    ...outsideBase(made, facts),
    ...hiddenNoindex(made),
    ...endingBingRules(made),
  ]
  return fold(applyLintSettings(found, settings))
}

/** The paths of the indexing rules, with those of their exceptions. */
const indexingPaths = ({ environment }: EnvironmentFile): { pattern: string; path?: string }[] =>
  groupByKind(environment.indexing).flatMap((kind) => {
    const [{ except = [], path }] = kind
    return [...kind, ...except.map((pattern) => ({ pattern, path: path?.replace(/(\.paths.*)?$/, '.except') }))]
  })

const foreignIndexingPaths = (made: EnvironmentFile): Diagnostic[] =>
  indexingPaths(made).flatMap(({ pattern, path }): Diagnostic | [] => {
    const found = foreignSyntaxIn(pattern)
    return found ? { code: 'path-syntax', severity: LINT_RULES['path-syntax'], ...found, path } : []
  })

function outsideBase(made: EnvironmentFile, facts: SiteFacts): Diagnostic[] {
  const base = basePath(facts.base)
  if (base === '/') return []
  const isOutside = (pattern: string): boolean => {
    const start = pattern.split(/[*$]/, 1)[0] ?? ''
    return !start.startsWith(base) && !base.startsWith(start) && !start.startsWith(`${base.slice(0, -1)}?`)
  }
  const warn = (value: string, path: string | undefined, fix: string): Diagnostic =>
    finding(
      'outside-base',
      `${quote(value)} is outside the base path ${quote(base)}.`,
      `The base path is never added to a path. If you mean a page of this site, write ${quote(fix)}.`,
      { path, url: value },
    )
  const underBase = (pattern: string): string => base + pattern.slice(1)
  const rules = rulesIn(made.reading).filter(({ pattern }) => isOutside(pattern))
  const indexing = indexingPaths(made).filter(({ pattern }) => isOutside(pattern))
  const sitemaps = (made.environment.sitemaps ?? []).flatMap(({ value, path }) => {
    const origin = originOf(made.environment, facts)
    const own = origin && value.startsWith(`${origin}/`) ? value.slice(origin.length) : value
    return /^\/(?!\/)/.test(own) && isOutside(own) ? warn(value, path, own.slice(1)) : []
  })
  return [
    ...rules.map(({ pattern, line }) => warn(pattern, made.placeOfLine(line), underBase(pattern))),
    ...indexing.map((rule) => warn(rule.pattern, rule.path, underBase(rule.pattern))),
    ...sitemaps,
  ]
}
