import type { Environment } from '../config/validate.js'
import { applySeverities, type Diagnostic, distinct } from '../diagnostics/diagnostic.js'
import { RobotsError, stopOnErrors } from '../diagnostics/error.js'
import { formatDiagnostic } from '../diagnostics/format.js'
import { printable } from '../diagnostics/text.js'
import { type FullOptions, type Generated, generateInFull } from '../generate/generate.js'
import { fold } from '../lint/fold.js'
import { displayPath } from '../load/find-config.js'
import { type LoadedConfig, loadConfig } from '../load/load-config.js'
import { reloadConfig } from '../load/reload-config.js'
import { noindexMayVary } from './noindex/variants.js'
import { domainsNeedServer, sitemapsAtRisk } from './per-request.js'
import { type Project, variablesOf } from './project.js'
import { turboCacheProblems } from './turbo.js'

export interface BuildOptions {
  /** Other makers of the file that the adapter found. */
  owners?: Diagnostic[]
  /** The process has loaded the config before, as in watch mode. */
  isRebuild?: boolean
  /** A server makes the file, and this build only checks the config and tells it what it knows. */
  isPerRequest?: boolean
}

/** A config that has passed every check, with its file. */
export interface Build extends Generated {
  project: Project
  loaded: LoadedConfig
  options: FullOptions
  /** The server's noindex may not be the build's, so none may be fixed now. */
  isNoindexUncertain: boolean
}

/** Does all that can fail before a framework clears its last output. */
export async function prepareBuild(
  project: Project,
  { owners = [], isRebuild, isPerRequest }: BuildOptions = {},
): Promise<Build> {
  const load = isRebuild ? reloadConfig : loadConfig
  const loaded = await load({ ...project, env: variablesOf(project) }).catch((error: RobotsError) => {
    throw new RobotsError([...error.diagnostics, ...owners])
  })
  const { environment, env, mode, site, base, sitemaps } = project
  // Per request, a function may make its site from the host, which a build doesn't have.
  const isLenient = isPerRequest && loaded.call !== undefined
  const options = {
    environment,
    env,
    mode,
    site,
    base,
    sitemaps,
    isPerRequest,
    isLenient,
    dotenvName: project.dotenv?.ROBOTS_ENV,
  }
  const isFixedForAll = loaded.config?.domains && !isPerRequest && !environment
  const generated = generateFrom(loaded, options, isFixedForAll ? [...owners, domainsNeedServer()] : owners)
  stopOnErrors(turboCacheProblems(generated.decision, project.root, env))
  const isNoindexUncertain = Boolean(isPerRequest) && (await noindexMayVary(loaded, generated.config, project))
  return { ...generated, diagnostics: warningsOf(generated, options), project, loaded, options, isNoindexUncertain }
}

function warningsOf(generated: Generated, { isPerRequest, isLenient }: FullOptions): Diagnostic[] {
  const found = isPerRequest ? [...generated.diagnostics, ...sitemapsAtRisk(generated)] : generated.diagnostics
  return distinct(found).filter(({ code }) => !isLenient || !code.startsWith('sitemap-un'))
}

/** The same build, once the framework knows which sitemaps it makes. */
export function withSitemaps(build: Build, sitemaps: readonly string[]): Build {
  const options = { ...build.options, sitemaps }
  const generated = generateFrom(build.loaded, options)
  return { ...build, ...generated, diagnostics: warningsOf(generated, options), options }
}

/** The environments that a build's output may answer for. */
export function servedEnvironments({ options, config, file }: Build): Environment[] {
  return options.isPerRequest ? [...config.environments.values()] : [file.environment]
}

const labelOf = ({ file }: LoadedConfig): string | undefined => file && displayPath(file)

/** Generates, and names the config's file in any error. */
export function generateFrom(loaded: LoadedConfig, options: FullOptions, others: Diagnostic[] = []): Generated {
  let generated: Generated
  try {
    generated = generateInFull(loaded.config, options)
  } catch (error) {
    throw error instanceof RobotsError ? new RobotsError([...error.diagnostics, ...others], labelOf(loaded)) : error
  }
  stopOnErrors(others, labelOf(loaded))
  return generated
}

/** Prints an adapter's own findings, or stops the build for them, as the `lint` key has it. */
export function reportFindings(build: Build, findings: Diagnostic[]): void {
  const tuned = fold(applySeverities(findings, build.file.environment.lint ?? {}))
  stopOnErrors(tuned, labelOf(build.loaded))
  warnOf(build, tuned)
}

export function warnOf({ project, loaded }: Pick<Build, 'project' | 'loaded'>, diagnostics: Diagnostic[]): void {
  for (const found of diagnostics)
    if (found.severity !== 'info') project.log.warn(formatDiagnostic(found, found.path && labelOf(loaded)))
}

/** The build's warnings, and its one line: the environment, why, and where the file went. */
export function announce(build: Build, where: string): void {
  const { name, source } = build.decision
  warnOf(build, build.diagnostics)
  build.project.log.info(printable(`robots.txt for ${name} (${source}) → ${where}`))
}
