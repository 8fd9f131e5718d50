import type { AdapterOptions, Build } from 'robotsmith/internal'
import type { Compiler, WebpackError } from 'webpack'
import { finishOnDisk, preparer, rivalPlugin } from './bundler-project.js'

/** For webpack and Rspack. */
export function applyToCompiler(compiler: Compiler, options: AdapterOptions): void {
  const { Compilation, sources } = compiler.webpack
  const prepare = preparer(options)
  let build: Build | undefined

  compiler.hooks.thisCompilation.tap('robotsmith', (compilation) => {
    // Late, so that a copied robots.txt is there to see.
    const stage = Compilation.PROCESS_ASSETS_STAGE_SUMMARIZE
    compilation.hooks.processAssets.tapPromise({ name: 'robotsmith', stage }, async () => {
      try {
        if (compilation.getAsset('robots.txt')) throw rivalPlugin()
        build = await prepare(compiler.context)
        compilation.emitAsset('robots.txt', new sources.RawSource(build.file.text))
      } catch (error) {
        // Thrown, it would end watch mode.
        compilation.errors.push(error as WebpackError)
      }
      if (build?.loaded.file) compilation.fileDependencies.add(build.loaded.file)
    })
  })

  compiler.hooks.afterEmit.tap('robotsmith', (compilation) => {
    try {
      if (build && compilation.errors.length === 0) finishOnDisk(build, compilation.getPath(compiler.outputPath))
    } catch (error) {
      compilation.errors.push(error as WebpackError)
    }
  })
}
