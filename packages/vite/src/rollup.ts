import { dirname, resolve } from 'node:path'
import type { Build } from 'robotsmith/internal'
import type { AdapterOptions } from 'robotsmith/node'
import type { Plugin } from 'rollup'
import { buildStarter, finishInMemory, finishOnDisk } from './bundler.js'

/**
 * Writes robots.txt into the build.
 *
 * @example
 * plugins: [robots()]
 */
export default function robots(options: AdapterOptions = {}): Plugin {
  const start = buildStarter(options)
  let build: Build
  return {
    name: 'robotsmith',
    async buildStart(input) {
      build = await start((input as { cwd?: string }).cwd)
      if (build.configFile) this.addWatchFile(build.configFile)
    },
    generateBundle: {
      order: 'post',
      handler(_, bundle, isWrite) {
        if (bundle['robots.txt']) throw build.rivalError()
        this.emitFile({ type: 'asset', fileName: 'robots.txt', source: build.text })
        if (!isWrite) finishInMemory(build)
      },
    },
    writeBundle: {
      order: 'post',
      sequential: true,
      handler({ dir, file }) {
        finishOnDisk(build, resolve(dir ?? dirname(file ?? '')), this.meta.watchMode)
      },
    },
  }
}
