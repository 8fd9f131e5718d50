import { resolve } from 'node:path'
import { type AdapterOptions, installedVersion, refuseOldVersion, refuseUnknownOptions } from '@robotsmith/kit'
import type { NextConfig } from 'next'
import { forDev } from './dev.js'
import { forExport } from './export-build.js'
import { withHandover } from './handover.js'
import { nextConfigFolder, phaseOf } from './process.js'
import { forServerBuild } from './server-build.js'
import { refuseOtherEnvironment } from './server-start.js'
import type { Project } from './site.js'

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
  const folder = nextConfigFolder()
  const robotsFolder = resolve(folder ?? '.', options.root ?? '.')
  refuseOldVersion('next', installedVersion('next', folder ?? robotsFolder))
  const extend = (config: NextConfig | Promise<NextConfig>, phase?: string): NextConfig | Promise<NextConfig> =>
    config instanceof Promise
      ? config.then((resolved) => extend(resolved, phase))
      : forPhase({ config, root: folder ?? robotsFolder, options: { ...options, root: robotsFolder } }, phase)

  if (typeof nextConfig !== 'function') return extend(nextConfig)
  return (phase, context) => extend((nextConfig as ConfigFunction)(phase, context), phase)
}

function forPhase(project: Project, given: string | undefined): NextConfig {
  const phase = phaseOf(given)
  if (phase === 'build') return project.config.output === 'export' ? forExport(project) : forServerBuild(project)
  if (phase === 'worker') return withHandover(project)
  if (phase === 'dev') return forDev(project)
  if (phase === 'start') refuseOtherEnvironment(project)
  return project.config
}
