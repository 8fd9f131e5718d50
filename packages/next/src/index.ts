import type { NextConfig } from 'next'
import { refuseUnknownOptions } from 'robotsmith/internal'
import type { AdapterOptions } from 'robotsmith/node'
import { forBuild } from './build.js'
import { forDev } from './dev.js'
import { phaseOf } from './phase.js'
import { siteRoot } from './project.js'
import { refuseOtherEnvironment } from './stamp.js'

type ConfigFunction = (phase: string, context: { defaultConfig: NextConfig }) => NextConfig | Promise<NextConfig>

/**
 * Serves robots.txt from the build, and previews it in the dev server. Gives back the shape that it is given.
 *
 * @example
 * export default withRobots(nextConfig)
 */
export function withRobots(nextConfig: ConfigFunction, options?: AdapterOptions): ConfigFunction
export function withRobots(nextConfig: Promise<NextConfig>, options?: AdapterOptions): Promise<NextConfig>
export function withRobots(nextConfig?: NextConfig, options?: AdapterOptions): NextConfig
export function withRobots(
  nextConfig: NextConfig | Promise<NextConfig> | ConfigFunction = {},
  options: AdapterOptions = {},
): NextConfig | Promise<NextConfig> | ConfigFunction {
  refuseUnknownOptions(options)
  const rooted = { ...options, root: siteRoot(options.root) }
  const extend = (config: NextConfig, phase?: string): NextConfig => {
    const now = phaseOf(phase)
    if (now === 'dev') return forDev(config, rooted)
    if (now === 'build') return forBuild(config, rooted)
    if (now === 'server') refuseOtherEnvironment(config, rooted)
    return config
  }
  const extendSoon = (config: NextConfig | Promise<NextConfig>, phase?: string): NextConfig | Promise<NextConfig> =>
    config instanceof Promise ? config.then((resolved) => extend(resolved, phase)) : extend(config, phase)

  if (typeof nextConfig !== 'function') return extendSoon(nextConfig)
  return (phase, context) => extendSoon((nextConfig as ConfigFunction)(phase, context), phase)
}
