import type { RobotsConfig } from '../config/types.js'
import { type Environment, type ValidConfig, validate } from '../config/validate.js'
import { type Diagnostic, distinct, isError } from '../diagnostics/diagnostic.js'
import { RobotsError, stopOnErrors } from '../diagnostics/error.js'
import { type Clues, type Decision, PRODUCTION } from '../environment/decision.js'
import { environmentOfBuild } from '../environment/for-build.js'
import { platformSite, processEnv, type Variables } from '../environment/platforms.js'
import { applyLintSettings } from '../lint/settings.js'
import { checkFile } from './checks.js'
import { type EnvironmentFile, makeFile } from './file.js'
import { checkServable } from './serving-checks.js'
import { OUT_OF_SEARCH, shutOutErrors, withShutOut } from './shut-out.js'
import { resolveSitemaps, type SiteFacts } from './sitemaps.js'

export interface GenerateOptions {
  /** The environment to generate for. By default it is detected. */
  environment?: string
  /** The environment variables. Defaults to `process.env`. */
  env?: Variables
  /** The build's mode, as in `vite build --mode staging`. */
  mode?: string
  /** The public URL, where the config has no `site`. */
  site?: string
  /** The path that the site is served under, such as `/docs/`. */
  base?: string
}

export interface GenerateResult {
  text: string
  /** The environment that the text is for, and why it was chosen. */
  environment: { name: string; source: string }
  /** Warnings and notes. Errors are thrown. */
  diagnostics: Diagnostic[]
}

/**
 * Turns a config into the robots.txt of the current environment.
 *
 * @example
 * generate({ disallow: '/admin/' }).text // 'User-agent: *\nDisallow: /admin/\n'
 * @throws RobotsError with every mistake in the config, or where the environment is unclear.
 */
export function generate(config: RobotsConfig, options: GenerateOptions = {}): GenerateResult {
  const { file, decision, diagnostics } = generateInFull(config, { ...options, env: options.env ?? processEnv() })
  return { text: file.text, environment: { name: decision.name, source: decision.source }, diagnostics }
}

export interface FullOptions extends Clues, SiteFacts {
  /** Sitemaps that can't be resolved only warn, as in a dev server. */
  isLenient?: boolean
  /** Production's rules may shut out Google or Bing only where the config says that this is meant. */
  refusesShutOut?: boolean
}

export interface Generated {
  config: ValidConfig
  decision: Decision
  facts: SiteFacts
  file: EnvironmentFile
  diagnostics: Diagnostic[]
}

export function generateInFull(input: unknown, options: FullOptions): Generated {
  const { config, diagnostics } = validate(input, options.site, platformSite(options.env))
  const facts = siteFacts(options)
  const site = environmentOf(config, PRODUCTION).site?.value ?? facts.site
  const decision = collectingErrors(diagnostics, () => environmentOfBuild({ ...options, site }, config))
  const built = decision && environmentOf(config, decision.name)
  if (!built || diagnostics.some(isError)) {
    const isSiteWrong = diagnostics.some(({ path }) => path?.endsWith('site'))
    const more = built && !isSiteWrong && !options.isLenient ? resolveSitemaps(built, facts).problems : []
    throw new RobotsError(distinct([...diagnostics, ...more]))
  }

  const result = collectingErrors(diagnostics, () => checkedFile(built, facts, options.isLenient))
  const found = [...applyLintSettings(diagnostics, built.lint), ...(result?.diagnostics ?? [])]
  for (const other of config.environments.values())
    if (other !== built && other.isDeclared)
      found.push(...(collectingErrors(found, () => problemsIn(other, facts, built)) ?? []))
  // Unless this is a second public site, production's warnings are here already, and most configs need no second look.
  const isSecondSite = built.access === 'public' && built.name !== PRODUCTION
  const mayShutOut = options.refusesShutOut && (isSecondSite || found.some(({ code }) => OUT_OF_SEARCH.includes(code)))
  const shutOut = mayShutOut && collectingErrors(found, () => shutOutErrors(environmentOf(config, PRODUCTION), facts))
  stopOnErrors(distinct(withShutOut(found, shutOut || [])))
  return { config, decision, facts, file: result?.file as EnvironmentFile, diagnostics: found }
}

export function siteFacts({ site, base, sitemaps, assets, env }: SiteFacts & { env: Variables }): SiteFacts {
  return { site: site || platformSite(env), base, sitemaps, assets }
}

export const environmentOf = (config: ValidConfig, name: string): Environment =>
  config.environments.get(name) as Environment

/** One environment's file, with its errors and warnings. */
export function checkedFile(
  environment: Environment,
  facts: SiteFacts,
  isLenient = false,
): { file: EnvironmentFile; diagnostics: Diagnostic[] } {
  const file = makeFile(environment, facts)
  return { file, diagnostics: [...checkServable(file, facts, isLenient), ...checkFile(file, facts)] }
}

/** What would stop the build of another environment. A preview also tells what would take the live site out of search. */
function problemsIn(environment: Environment, facts: SiteFacts, built: Environment): Diagnostic[] {
  return checkedFile(environment, facts, true).diagnostics.flatMap((found) => {
    // Its sitemaps may rest on variables that only it has.
    if (isError(found)) return found.code === 'sitemap-unlisted' ? [] : found
    if (built.access === 'public' || environment.name !== PRODUCTION || !OUT_OF_SEARCH.includes(found.code)) return []
    return { ...found, line: undefined, message: `${found.message} This is about production, not this build.` }
  })
}

/** Runs a step, adding its mistakes to the others so that all are reported at once. */
function collectingErrors<T>(diagnostics: Diagnostic[], step: () => T): T | undefined {
  try {
    return step()
  } catch (error) {
    if (!(error instanceof RobotsError)) throw error
    diagnostics.push(...error.diagnostics)
    return undefined
  }
}
