// Turborepo and Nx reuse a build while its cache key is the same. A build stops until that key has ROBOTS_ENV and the
// config, so init adds both.
import { findUp } from '@robotsmith/kit/files/paths'
import type { Step } from '../step.js'
import { nxSteps } from './nx.js'
import { turboSteps } from './turbo.js'
import { isInWorkspace } from './workspace.js'

/** `config` is the config's name. */
export const cacheSteps = (root: string, config: string): Step[] => [
  ...turboSteps(root, config),
  ...nxSteps(root, config),
]

export const hasTaskRunner = (root: string): boolean =>
  findUp(root, 'turbo.json', 'turbo.jsonc', 'nx.json').some((file) => isInWorkspace(root, file))
