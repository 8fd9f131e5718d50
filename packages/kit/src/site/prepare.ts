// The first step of every build. It does all that can fail before a framework clears its last output.
import { type Diagnostic, isError, mistake, RobotsError, stopOnErrors } from '@robotsmith/core/diagnostics'
import type { FullOptions, Generated } from '@robotsmith/core/generate'
import { isOurFile } from '../files/robots-file.js'
import { generateFrom } from '../load/generate-from.js'
import { type LoadedConfig, loadConfig } from '../load/load-config.js'
import { reloadConfig } from '../load/reload-config.js'
import { fileOwner, routeOwners, staticCopies } from './owners.js'
import { factsOf, inputsOf, type Site, warnOf } from './site.js'
import { checkRunningTask, type TaskCheck } from './task-runners/index.js'

/** What robots.txt is served from: a file that the build fixes, the build's policy, or the config, run on the server. */
export type ServedFrom = 'file' | 'policy' | 'config'

/** A config that has passed its own checks, with the file of the environment that is built. */
export interface Prepared extends Generated {
  site: Site
  servedFrom: ServedFrom
  loaded: LoadedConfig
  options: FullOptions
  /** The variables that a config function read. */
  variablesRead: ReadonlySet<string>
}

export async function prepare(site: Site, servedFrom: ServedFrom): Promise<Prepared> {
  const owners = await routeOwners(site)
  const { load, fileOf, ...variables } = await inputsOf(site)
  const variablesRead = new Set<string>()
  const env = new Proxy(load.env, { get: (all, name: string) => variablesRead.add(name) && all[name] })
  const checkTask = (built?: Prepared): TaskCheck =>
    checkRunningTask(load.root, { ...variables, fileOf }, built, Boolean(site.options.environment?.trim()))

  let prepared: Prepared
  try {
    const loaded = await (site.isRebuild ? reloadConfig(load) : loadConfig({ ...load, env }))
    const isCalledPerRequest = servedFrom === 'config' && loaded.isFunction
    const options: FullOptions = {
      ...(await factsOf(site, loaded)),
      ...variables,
      environment: site.options.environment,
      mode: site.mode,
      hasTaskRunnerCheck: true,
      stage: servedFrom === 'file' ? 'file-build' : 'server-build',
      // Per request, a function may make its site and its rules from the host, which a build doesn't have.
      isLenient: isCalledPerRequest,
      refusesShutOut: !isCalledPerRequest,
    }
    const others = domainsProblems(site, loaded, servedFrom)
    prepared = { ...generateFrom(loaded, options, others), site, servedFrom, loaded, options, variablesRead }
  } catch (error) {
    if (!(error instanceof RobotsError)) throw error
    const task = error.diagnostics.some(isUnclear) ? checkTask() : undefined
    // While a task runner hides ROBOTS_ENV, it may be set already, and setting it wouldn't end such a stop.
    const ofConfig = error.diagnostics.filter((problem) => !task?.hidesSetting || !isUnclear(problem))
    throw new RobotsError([...ofConfig, ...owners, ...(task?.problems ?? [])], error.file)
  }

  // A site may be built into its public folder. A file there would hide a server's route, whoever wrote it.
  const copies = staticCopies(site).filter((path) => servedFrom !== 'file' || !isOurFile(prepared, path))
  const ofTask = checkTask(prepared).problems
  // Not through `report`: under `strict`, a runner that can't be asked would stop every build.
  warnOf(
    site,
    prepared.loaded,
    ofTask.filter((problem) => !isError(problem)),
  )
  stopOnErrors([...copies.map(fileOwner), ...owners, ...ofTask])
  return prepared
}

const isUnclear = ({ code }: Diagnostic): boolean => code === 'environment-unclear'

export const domainsProblems = ({ options }: Site, { config }: LoadedConfig, servedFrom: ServedFrom): Diagnostic[] =>
  servedFrom === 'file' && config?.domains && !config.webServer && !options.environment ? [DOMAINS_NEED_SERVER] : []

const DOMAINS_NEED_SERVER = mistake(
  'per-request-needed',
  'needs a server, and this build would write one file for every domain.',
  'If nginx, Caddy or Apache serves the site, set webServer. Otherwise build for a server (Next without an export, or Astro with an adapter), or mount createMiddleware(config) on your own. Or write one file for each domain with "robotsmith build --env NAME".',
  { path: 'domains' },
)
