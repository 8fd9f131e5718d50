import { validate } from '../../config/validate.js'
import { platformEvidence } from '../../environment/from-platforms.js'
import { loadConfig } from '../../load/load-config.js'
import type { Site } from '../site.js'
import { inputsOf } from '../site.js'

export interface ServerNeeds {
  hasDomains: boolean
  /** A function may give rules that it doesn't give now. */
  mayHaveIndexing: boolean
  isFunction: boolean
  /** Whether the build may be run as another deployment than it was made for. */
  mayBePromoted: boolean
}

/** For a framework that must know what to add to its server before the build can start. */
export async function serverNeeds(site: Site): Promise<ServerNeeds> {
  const { load, env } = await inputsOf(site)
  const { config, isFunction } = await loadConfig(load)
    .then((loaded) => ({ config: validate(loaded.config).config, isFunction: Boolean(loaded.isFunction) }))
    // The build itself reports a config that fails.
    .catch(() => ({ config: validate({}).config, isFunction: true }))
  return {
    hasDomains: Boolean(config.domains),
    mayHaveIndexing: isFunction || [...config.environments.values()].some(({ indexing }) => indexing.length > 0),
    isFunction,
    mayBePromoted: !site.options.environment && !platformEvidence(env, config, 'server-build').isOneDeployment,
  }
}
