import { readFileSync } from 'node:fs'
import { applySeverities, type Diagnostic, distinct, mistake } from '../diagnostics/diagnostic.js'
import { RobotsError, stopOnErrors } from '../diagnostics/error.js'
import { makeFile } from '../generate/file.js'
import type { FullOptions, Generated } from '../generate/generate.js'
import { resolveSitemaps } from '../generate/sitemaps.js'
import { fold } from '../lint/fold.js'
import { generateFrom, labelOf } from '../load/generate-from.js'
import { type LoadedConfig, loadConfig } from '../load/load-config.js'
import { reloadConfig } from '../load/reload-config.js'
import type { Adapter } from './adapter.js'
import { fileOwner, secondOwner, staticCopies } from './owners.js'
import { factsOf, inputsOf, warnOf } from './site.js'
import { cacheProblems } from './task-runners/index.js'
import { isNotedAsOurs } from './write-file.js'

/** A config that has passed its own checks, with the file of the environment that is built. */
export interface Prepared extends Generated {
  adapter: Adapter
  loaded: LoadedConfig
  options: FullOptions
  /** The variables that a config function read. */
  variablesRead: ReadonlySet<string>
}

export async function prepare(adapter: Adapter): Promise<Prepared> {
  const { site, serves, isRebuild, mayBuildInPlace } = adapter
  const copies = staticCopies(site)
  const owners = [...(mayBuildInPlace ? [] : copies.map(fileOwner)), ...(await site.owners()).map(secondOwner)]

  const { load, fileOf, ...variables } = await inputsOf(site)
  const variablesRead = new Set<string>()
  const env = new Proxy(load.env, { get: (all, name: string) => variablesRead.add(name) && all[name] })
  const loaded = await (isRebuild ? reloadConfig(load) : loadConfig({ ...load, env })).catch((error: RobotsError) => {
    throw new RobotsError([...error.diagnostics, ...owners])
  })

  const options: FullOptions = {
    ...(await factsOf(site, loaded)),
    environment: site.options.environment,
    ...variables,
    mode: site.mode,
    hasTaskRunnerCheck: true,
    stage: serves === 'file' ? 'file-build' : 'server-build',
    // Per request, a function may make its site from the host, which a build doesn't have.
    isLenient: serves === 'config' && loaded.isFunction,
  }
  if (serves === 'file' && loaded.config?.domains && !options.environment) owners.push(domainsNeedServer())
  const taskProblems = (generated?: Generated): Diagnostic[] =>
    options.environment?.trim() ? [] : cacheProblems(load.root, { ...variables, fileOf }, generated)
  let prepared: Prepared
  try {
    prepared = generateFor({ adapter, loaded, options, variablesRead }, owners)
  } catch (error) {
    if (!(error instanceof RobotsError) || !error.diagnostics.some(({ code }) => code === 'environment-unclear'))
      throw error
    // Setting ROBOTS_ENV won't end this stop while Turborepo hides it.
    throw new RobotsError([...error.diagnostics, ...taskProblems()], error.file)
  }
  stopOnErrors([...copies.filter((path) => !isEarlierOutput(prepared, path)).map(fileOwner), ...taskProblems(prepared)])
  return prepared
}

export function generateFor(given: Omit<Prepared, keyof Generated>, others: Diagnostic[] = []): Prepared {
  const { loaded, options } = given
  const generated = generateFrom(loaded, options, others)
  const atRisk = options.stage === 'server-build' ? sitemapsAtRisk(generated) : []
  const diagnostics = distinct([...generated.diagnostics, ...atRisk]).filter(
    ({ code }) => !options.isLenient || !code.startsWith('sitemap-un'),
  )
  return { ...given, ...generated, diagnostics }
}

/** The server may be asked for any environment, and would answer 503 for one whose sitemaps it can't resolve. */
function sitemapsAtRisk({ config, facts, file }: Generated): Diagnostic[] {
  return [...config.environments.values()]
    .filter((environment) => environment !== file.environment)
    .flatMap((environment) => resolveSitemaps(environment, facts).problems)
    .map((problem) => ({ ...problem, severity: 'warning' }))
}

function domainsNeedServer(): Diagnostic {
  return mistake(
    'per-request-needed',
    'needs a server, and this build would write one file for every domain.',
    'Build for a server (Next without an export, or Astro with an adapter), or mount createMiddleware(config) on your own. Or write one file for each domain with "robotsmith build --env NAME".',
    { path: 'domains' },
  )
}

/** Whether a robots.txt on disk is one that we wrote. */
export function isEarlierOutput({ config, facts }: Generated, path: string): boolean {
  const text = readFileSync(path, 'utf8')
  return (
    isNotedAsOurs(path, text) || [...config.environments.values()].some((each) => makeFile(each, facts).text === text)
  )
}

/** Stops the build for findings, or prints them, as the `lint` key has it. Gives those that are left. */
export function report({ adapter, loaded, file }: Prepared, findings: Diagnostic[]): Diagnostic[] {
  const left = fold(applySeverities(findings, file.environment.lint ?? {}))
  const asErrors = left.map(
    (found): Diagnostic => (found.severity === 'info' ? found : { ...found, severity: 'error' }),
  )
  stopOnErrors(adapter.isStrict ? asErrors : left, labelOf(loaded))
  warnOf(adapter.site, loaded, left)
  return left
}
