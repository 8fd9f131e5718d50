import { dirname, resolve } from 'node:path'
import type { AdapterOptions, Build } from 'robotsmith/internal'
import type { Plugin } from 'rollup'
import { finishInMemory, finishOnDisk, preparer, rivalPlugin } from './bundler-project.js'

/** For Rollup and Rolldown. */
export function rollupHooks(options: AdapterOptions): Partial<Plugin> {
  const prepare = preparer(options)
  let build: Build
  return {
    async buildStart(input) {
      build = await prepare((input as { cwd?: string }).cwd)
      if (build.loaded.file) this.addWatchFile(build.loaded.file)
    },
    generateBundle: {
      order: 'post',
      handler(_, bundle, isWrite) {
        if (bundle['robots.txt']) throw rivalPlugin()
        this.emitFile({ type: 'asset', fileName: 'robots.txt', source: build.file.text })
        if (!isWrite) finishInMemory(build)
      },
    },
    writeBundle: {
      order: 'post',
      sequential: true,
      handler: ({ dir, file }) => finishOnDisk(build, resolve(dir ?? dirname(file ?? ''))),
    },
  }
}
