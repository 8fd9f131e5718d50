import { isDeepStrictEqual } from 'node:util'
import { remembering } from '@robotsmith/core/collections'
import type { ValidConfig } from '@robotsmith/core/config/validate'
import type { Diagnostic } from '@robotsmith/core/diagnostics/diagnostic'
import { RobotsError } from '@robotsmith/core/diagnostics/error'
import { PRODUCTION } from '@robotsmith/core/environment/decision'
import { environmentOf, type Generated } from '@robotsmith/core/generate/generate'
import { shutOutErrors, withShutOut } from '@robotsmith/core/generate/shut-out'
import { applyLintSettings } from '@robotsmith/core/lint/settings'
import type { IndexingRule } from '@robotsmith/core/protocol/indexing'
import { generateFrom } from '../load/generate-from.js'
import type { LoadedConfig } from '../load/load-config.js'
import { reloadConfig } from '../load/reload-config.js'
import { perRequestRefusal } from '../server/needs.js'
import { WEB_SERVER_NEEDS_FILES } from '../server/start.js'
import { ownersOf } from '../site/owners.js'
import { domainsProblems, type ServedFrom } from '../site/prepare.js'
import type { Site } from '../site/site.js'
import { factsOf, inputsOf, logOf, warnOf } from '../site/site.js'

export interface DevSite extends Site {
  /** What the built server will serve robots.txt from. Absent where the build makes only files. */
  server?(loaded: LoadedConfig): ServedFrom | Promise<ServedFrom>
  /** Where Next's `headers()` sends the indexing rules: the build's errors for those that it can't. */
  undelivered?(rules: IndexingRule[]): Promise<Diagnostic[]>
}

export interface Previewed extends Generated {
  servedFrom: ServedFrom
  /** What would stop the build of any environment. */
  obstacles: Diagnostic[]
  /** For each environment, by name, where Next's `headers()` sends the rules. */
  undelivered?: Map<string, Diagnostic[]>
  /** Where the server calls a config function for each host. */
  forHost?(host: string): Promise<Generated>
}

export interface Preview {
  /** From the last config that had no errors. */
  generated?: Previewed
  /** The errors of the config as it is now. */
  errors: Diagnostic[]
  /** The same for two previews that show the same. */
  signature: string
}

/**
 * Runs the config, and prints what is wrong with it unless `before` had the same problems.
 * The files that the config imports are added to `imported`.
 */
export async function makePreview(site: DevSite, before: Preview, imported: Set<string>): Promise<Preview> {
  try {
    const { load, env } = await inputsOf(site)
    const loaded = await reloadConfig(load, { imported })
    const generate = async (given: LoadedConfig): Promise<Generated> =>
      generateFrom(given, { ...(await factsOf(site, given)), environment: PRODUCTION, env, isLenient: true })
    const generated = await generate(loaded)
    const servedFrom = (await site.server?.(loaded)) ?? 'file'
    const isCalledPerRequest = servedFrom === 'config' && loaded.isFunction
    const shutOut = isCalledPerRequest ? [] : shutOutErrors(generated.file.environment, generated.facts)
    const ofSite = await obstaclesOf(site, loaded, servedFrom)
    const obstacles = [...shutOut, ...ofSite]
    const undelivered = site.undelivered && (await undeliveredIn(generated.config, site))
    const diagnostics = [
      ...withShutOut(generated.diagnostics, shutOut),
      ...(undelivered?.get(PRODUCTION) ?? []),
      ...ofSite,
    ]
    const isNews = before.errors.length > 0 || !isDeepStrictEqual(diagnostics, before.generated?.diagnostics)
    if (isNews) warnOf(site, loaded, diagnostics)
    const forHost = isCalledPerRequest
      ? remembering((host: string) => reloadConfig({ ...load, host }).then(generate))
      : undefined
    const signature = JSON.stringify([loaded.config, generated.facts, diagnostics, servedFrom])
    return {
      generated: { ...generated, diagnostics, servedFrom, obstacles, undelivered, forHost },
      errors: [],
      signature,
    }
  } catch (error) {
    if (!(error instanceof RobotsError)) throw error
    if (error.message !== before.signature) logOf(site).warn(error.message)
    return { generated: before.generated, errors: error.diagnostics, signature: error.message }
  }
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
