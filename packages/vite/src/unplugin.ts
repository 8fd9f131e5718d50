import { refuseUnknownOptions } from 'robotsmith/internal'
import type { AdapterOptions } from 'robotsmith/node'
import { createUnplugin, type UnpluginInstance, type UnpluginOptions } from 'unplugin'
import { setUpEsbuild } from './esbuild-hooks.js'
import { rollupHooks } from './rollup-hooks.js'
import { viteHooks } from './vite-hooks.js'
import { applyToCompiler } from './webpack-hooks.js'

export const unplugin: UnpluginInstance<AdapterOptions | undefined, false> = createUnplugin((options = {}) => {
  refuseUnknownOptions(options)
  return {
    name: 'robotsmith',
    vite: viteHooks(options),
    rollup: rollupHooks(options),
    // Rolldown and Rspack follow Rollup's and webpack's interfaces, under types of their own.
    rolldown: rollupHooks(options) as UnpluginOptions['rolldown'],
    webpack: (compiler) => applyToCompiler(compiler, options),
    rspack: (compiler) => applyToCompiler(compiler as never, options),
    esbuild: { setup: (build) => setUpEsbuild(build, options) },
  }
})
