import { isDeepStrictEqual } from 'node:util'
import { remembering } from '@robotsmith/core/collections'
import { type ValidConfig, validate } from '@robotsmith/core/config'
import { type Diagnostic, RobotsError, stopOnErrors } from '@robotsmith/core/diagnostics'
import { type Decision, knownName, PRODUCTION, type Variables } from '@robotsmith/core/environment'
import {
  checkedFile,
  environmentOf,
  type Generated,
  shutOutErrors,
  siteFacts,
  withShutOut,
} from '@robotsmith/core/generate'
import { applyLintSettings } from '@robotsmith/core/lint'
import type { IndexingRule } from '@robotsmith/core/protocol'
import { builtFiles } from '../files/built.js'
import { generateFrom } from '../load/generate-from.js'
import type { LoadedConfig } from '../load/load-config.js'
import { reloadConfig } from '../load/reload-config.js'
import { perRequestRefusal } from '../server/needs.js'
import { WEB_SERVER_NEEDS_FILES } from '../server/start.js'
import { ownersOf } from '../site/owners.js'
import { domainsProblems, type ServedFrom } from '../site/prepare.js'
import { factsOf, inputsOf, logOf, type Site, warnOf } from '../site/site.js'
import { type PlannedBuild, planMarks } from '../static/plan-marks.js'
import type { Compiled } from './answers.js'

export interface DevSite extends Site {
  /** What the built server will serve robots.txt from. Absent where the build makes only files. */
  server?(loaded: LoadedConfig): ServedFrom | Promise<ServedFrom>
  /** Where Next's `headers()` sends the indexing rules: the build's errors for those that it can't. */
  undelivered?(rules: IndexingRule[]): Promise<Diagnostic[]>
}

/** One environment's file, with its warnings and all that would stop its build. */
export type Checked = Pick<Generated, 'file' | 'diagnostics'>

export interface Previewed extends Generated {
  servedFrom: ServedFrom
  /** @throws RobotsError for an environment that is unknown, or whose file can't be made. */
  inEnvironment(asked: string): Checked
  /** For each environment, by name, where Next's `headers()` sends the rules. */
  undelivered?: Map<string, Diagnostic[]>
  /** Where the server calls a config function for each host. @throws RobotsError for a config that the server can't use. */
  forHost?(host: string): Promise<Compiled>
}

export interface Preview {
  /** From the last config that had no errors. */
  generated?: Previewed
  /** The errors of the config as it is now. */
  errors: Diagnostic[]
}

const BY_DEFAULT: Decision = { name: PRODUCTION, source: 'nothing points to another environment' }

/**
 * Runs the config, and prints what is wrong with it unless `before` had the same problems.
 * The files that the config imports are added to `imported`.
 */
export async function makePreview(site: DevSite, before: Preview, imported: Set<string>): Promise<Preview> {
  try {
    const { load, env } = await inputsOf(site)
    const loaded = await reloadConfig(load, { imported })
    const options = { ...(await factsOf(site, loaded)), environment: PRODUCTION, env, isLenient: true }
    const generated = { ...generateFrom(loaded, options), decision: BY_DEFAULT }
    const servedFrom = (await site.server?.(loaded)) ?? 'file'
    const isCalledPerRequest = servedFrom === 'config' && loaded.isFunction
    const shutOut = isCalledPerRequest ? [] : shutOutErrors(generated.file.environment, generated.facts)
    const ofSite = await obstaclesOf(site, loaded, servedFrom)
    const undelivered = site.undelivered && (await undeliveredIn(generated.config, site))
    const ofBuild = (name: string): Diagnostic[] => [
      ...(undelivered?.get(name) ?? []),
      ...(site.server ? [] : undeliveredFiles({ ...generated, site, servedFrom, options }, name)),
      ...ofSite,
    ]
    const asInBuild = (found: Diagnostic): Diagnostic =>
      found.code === 'sitemap-unresolved' && !isCalledPerRequest ? { ...found, severity: 'error' } : found
    const diagnostics = [...withShutOut(generated.diagnostics, shutOut).map(asInBuild), ...ofBuild(PRODUCTION)]
    const isNews = before.errors.length > 0 || !isDeepStrictEqual(diagnostics, before.generated?.diagnostics)
    if (isNews) warnOf(site, loaded, diagnostics)
    const forHost = isCalledPerRequest
      ? remembering(async (host: string) => compiledForServer(site, await reloadConfig({ ...load, host }), env))
      : undefined
    const inEnvironment = (asked: string): Checked => {
      const name = knownName(asked, 'The environment', generated.config)
      if (name === PRODUCTION) return { file: generated.file, diagnostics }
      const checked = checkedFile(environmentOf(generated.config, name), generated.facts, isCalledPerRequest)
      return { ...checked, diagnostics: [...checked.diagnostics, ...shutOut, ...ofBuild(name)] }
    }
    return { generated: { ...generated, diagnostics, servedFrom, inEnvironment, undelivered, forHost }, errors: [] }
  } catch (error) {
    if (!(error instanceof RobotsError)) throw error
    if (!isDeepStrictEqual(error.diagnostics, before.errors)) logOf(site).warn(error.message)
    return { generated: before.generated, errors: error.diagnostics }
  }
}

/** A server stops only at a config that isn't valid. Any other mistake costs it one environment's file. */
async function compiledForServer(site: DevSite, loaded: LoadedConfig, env: Variables): Promise<Compiled> {
  const facts = siteFacts({ ...(await factsOf(site, loaded)), env })
  const { config, diagnostics } = validate(loaded.config, undefined, facts.site)
  stopOnErrors(diagnostics)
  return { config, facts, diagnostics, decision: BY_DEFAULT }
}

/** The errors that a static build would give for the documents among the site's public files. */
function undeliveredFiles(build: PlannedBuild, name: string): Diagnostic[] {
  const environment = environmentOf(build.config, name)
  const problems = (environment.indexing.length > 0 ? build.site.staticFolders : []).flatMap(
    (path) =>
      planMarks(build, { environment, hasServer: false }, { path }, builtFiles(path, build.facts.base)).problems,
  )
  return applyLintSettings(problems, environment.lint)
}

/** An environment's indexing rules, without those that the framework can't send. */
export function sentRules({ config, undelivered }: Previewed, name: string): IndexingRule[] {
  const refused = new Set(undelivered?.get(name)?.map(({ path }) => path))
  return environmentOf(config, name).indexing.filter(({ path }) => !refused.has(path))
}

async function obstaclesOf(site: DevSite, loaded: LoadedConfig, servedFrom: ServedFrom): Promise<Diagnostic[]> {
  return [
    ...domainsProblems(site, loaded, servedFrom),
    ...(site.server && loaded.config.webServer ? [WEB_SERVER_NEEDS_FILES] : []),
    ...(site.server ? [] : perRequestRefusal(site.options, 'Add a server adapter, or remove the option.')),
    ...(await ownersOf(site)),
  ]
}

async function undeliveredIn({ environments }: ValidConfig, site: DevSite): Promise<Map<string, Diagnostic[]>> {
  const found = new Map<string, Diagnostic[]>()
  for (const { name, indexing, lint = {} } of environments.values())
    found.set(name, applyLintSettings((await site.undelivered?.(indexing)) ?? [], lint))
  return found
}
