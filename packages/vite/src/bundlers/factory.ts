import type { AdapterOptions } from '@robotsmith/kit'
import type { UnpluginFactory, UnpluginOptions } from 'unplugin'
import type { Compiler } from 'webpack'
import { addEsbuildHooks } from './esbuild-hooks.js'
import { rollupHooks } from './rollup-hooks.js'
import { buildStarter } from './shared.js'
import { addWebpackHooks } from './webpack-hooks.js'

/**
 * The one plugin for the five plain bundlers. unplugin's common hooks give no output folder, and come too early to
 * see other plugins' files. So each family of bundlers has hooks of its own.
 */
export const factory: UnpluginFactory<AdapterOptions | undefined, false> = (options) => {
  const start = buildStarter(options)
  const rollup = rollupHooks(start)
  return {
    name: 'robotsmith',
    rollup,
    rolldown: rollup as UnpluginOptions['rolldown'],
    webpack: (compiler: Compiler) => addWebpackHooks(compiler, start),
    esbuild: { setup: (build) => addEsbuildHooks(build, start) },
  }
}
