// Turborepo and Nx reuse a build while its cache key is the same. A build stops until that key has ROBOTS_ENV and the
// config, so init adds both.
import { filesAround } from '../repository.js'
import type { Step } from '../step.js'
import { nxSteps } from './nx.js'
import { turboSteps } from './turbo.js'
import { isInWorkspace } from './workspace.js'

/** `config` is the config's name. */
export const cacheSteps = (config: string): Step[] => [...turboSteps(config), ...nxSteps(config)]

export const hasTaskRunner = (): boolean => filesAround(/^(turbo\.jsonc?|nx\.json)$/).some(isInWorkspace)
