import { validate } from '@robotsmith/core/config'
import { type Diagnostic, mistake, stopOnErrors } from '@robotsmith/core/diagnostics'
import { platformEvidence } from '@robotsmith/core/environment'
import { loadConfig } from '../load/load-config.js'
import type { ServedFrom } from '../site/prepare.js'
import { type AdapterOptions, inputsOf, type Site } from '../site/site.js'

/** The options of an adapter that adds our code to a framework's server. */
export interface ServerAdapterOptions extends AdapterOptions {
  /** Calls a config function for each host, on the server. `domains` implies it. Not for a static build. */
  perRequest?: boolean
  /** Takes the domain from `X-Forwarded-Host`. Set it only behind a proxy that overwrites that header. */
  trustProxy?: boolean
}

export interface ServerNeeds {
  servedFrom: ServedFrom
  /** A function may give rules that it doesn't give now. */
  mayHaveIndexing: boolean
}

/** For a build that makes only files. `fix` says how to get a server. */
export const perRequestRefusal = ({ perRequest }: ServerAdapterOptions, fix: string): Diagnostic[] =>
  perRequest
    ? [mistake('per-request-needed', 'The perRequest option needs a server, and this build makes only files.', fix)]
    : []

export const refusePerRequest = (options: ServerAdapterOptions, fix: string): void =>
  stopOnErrors(perRequestRefusal(options, fix))

/** The least that will do. `hasRoute` says that the server answers robots.txt even without `domains`. */
export function leastServedFrom(
  { config, isFunction }: { config: { domains?: unknown }; isFunction?: boolean },
  perRequest: boolean | undefined,
  hasRoute: boolean | undefined,
): ServedFrom {
  if (perRequest ?? (config.domains && isFunction)) return 'config'
  return (perRequest ?? (config.domains || hasRoute)) ? 'policy' : 'file'
}

/**
 * For a framework that must know what to add to its server before the build can start.
 * A server that `isPortable` can be run as another deployment than it was built for, as a Node server can.
 */
export async function serverNeeds(
  site: Site,
  { perRequest, isPortable }: { perRequest?: boolean; isPortable?: boolean },
): Promise<ServerNeeds> {
  const { load, env } = await inputsOf(site)
  // The build itself reports a config that fails.
  const { config: given, isFunction = false } = await loadConfig(load).catch(() => ({ config: {}, isFunction: true }))
  const { config } = validate(given)
  const mayBePromoted =
    isPortable && !site.options.environment && !platformEvidence(env, config, 'server-build').isOneDeployment
  return {
    servedFrom: leastServedFrom({ config, isFunction }, perRequest, mayBePromoted),
    mayHaveIndexing: isFunction || [...config.environments.values()].some(({ indexing }) => indexing.length > 0),
  }
}
