import { join } from 'node:path'
import { type Build, isFile } from 'robotsmith/internal'
import type { AdapterOptions } from 'robotsmith/node'
import type { Compiler, WebpackError, WebpackPluginInstance } from 'webpack'
import { buildStarter, finishOnDisk } from './bundler.js'

/**
 * Writes robots.txt into the build.
 *
 * @example
 * plugins: [robots()]
 */
export default function robots(options: AdapterOptions = {}): WebpackPluginInstance {
  const start = buildStarter(options)
  return { apply: (compiler) => applyTo(compiler, start) }
}

/** Mistakes go into the compilation's errors. Thrown, they would end watch mode. */
function applyTo(compiler: Compiler, start: (folder: string) => Promise<Build>): void {
  const { Compilation, sources } = compiler.webpack
  let build: Build | undefined

  compiler.hooks.thisCompilation.tap('robotsmith', (compilation) => {
    // Late, so that a copied robots.txt is there to see.
    const stage = Compilation.PROCESS_ASSETS_STAGE_SUMMARIZE
    compilation.hooks.processAssets.tapPromise({ name: 'robotsmith', stage }, async () => {
      try {
        build = await start(compiler.context)
        if (compilation.getAsset('robots.txt')) throw build.rivalError()
        compilation.emitAsset('robots.txt', new sources.RawSource(build.text))
      } catch (error) {
        compilation.errors.push(error as WebpackError)
      }
      if (build?.configFile) compilation.fileDependencies.add(build.configFile)
    })
  })

  compiler.hooks.afterEmit.tap('robotsmith', (compilation) => {
    const folder = compilation.getPath(compiler.outputPath)
    // A dev server keeps its output in memory, and then there is nothing to finish.
    const isOnDisk = !compiler.options.devServer || !compiler.watchMode
    try {
      if (build && compilation.errors.length === 0 && isOnDisk && isFile(join(folder, 'robots.txt')))
        finishOnDisk(build, folder, compiler.watchMode)
    } catch (error) {
      compilation.errors.push(error as WebpackError)
    }
  })
}
