import { join } from 'node:path'
import { installedVersion, isFile, refuseOldVersion, type StaticBuild } from '@robotsmith/kit'
import type { Compiler, WebpackError } from 'webpack'
import { finishOnDisk, type StartBuild } from './shared.js'

/** For webpack and Rspack. Mistakes go into the compilation's errors. Thrown, they would end watch mode. */
export function addWebpackHooks(compiler: Compiler, start: StartBuild): void {
  // Before 5.1, webpack doesn't tell plugins its version.
  refuseOldVersion('webpack', compiler.webpack?.version ?? installedVersion('webpack', compiler.context))
  refuseOldVersion('@rspack/core', (compiler.webpack as { rspackVersion?: string }).rspackVersion)
  const { Compilation, sources } = compiler.webpack
  // A dev server keeps its output in memory, and then there is nothing to finish.
  const isOnDisk = (): boolean => !compiler.options.devServer || !compiler.watchMode
  let build: StaticBuild | undefined

  compiler.hooks.thisCompilation.tap('robotsmith', (compilation) => {
    // Late, so that a copied robots.txt is there to see.
    const stage = Compilation.PROCESS_ASSETS_STAGE_SUMMARIZE
    compilation.hooks.processAssets.tapPromise({ name: 'robotsmith', stage }, async () => {
      try {
        build = await start(compiler.context)
        if (compilation.getAsset('robots.txt')) throw build.rivalError()
        if (isOnDisk() && compiler.options.output.clean !== true) build.claim(compiler.outputPath)
        compilation.emitAsset('robots.txt', new sources.RawSource(build.text))
      } catch (error) {
        compilation.errors.push(error as WebpackError)
      }
      if (build?.configFile) compilation.fileDependencies.add(build.configFile)
    })
  })

  compiler.hooks.afterEmit.tap('robotsmith', (compilation) => {
    const folder = compilation.getPath(compiler.outputPath)
    try {
      if (build && compilation.errors.length === 0 && isOnDisk() && isFile(join(folder, 'robots.txt')))
        finishOnDisk(build, folder)
    } catch (error) {
      compilation.errors.push(error as WebpackError)
    }
  })
}
