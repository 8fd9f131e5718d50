import { readFile } from 'node:fs'
import { resolve } from 'node:path'
import {
  type AdapterOptions,
  type Build,
  createDevServer,
  finishOutput,
  inspectorLine,
  type Output,
  prepareBuild,
} from 'robotsmith/internal'
import type { Plugin, ResolvedConfig } from 'vite'
import { finishInMemory, rivalPlugin } from './bundler-project.js'
import { ownersIn, projectOf } from './vite-project.js'

export function viteHooks(options: AdapterOptions): Partial<Plugin> {
  let config: ResolvedConfig
  let prepared: Build | undefined
  let written: { build: Build; output: Output } | undefined
  const prepare = async (): Promise<Build> =>
    prepareBuild(await projectOf(config, options), { owners: ownersIn(config), isRebuild: Boolean(config.build.watch) })

  return {
    async configResolved(resolved) {
      config = resolved
      const { lib, ssr, watch } = config.build
      // This early, a mistake leaves the last output as it is, and Vite prints it without a stack.
      prepared = config.command === 'build' && !lib && !ssr && !watch ? await prepare() : undefined
    },

    async configureServer(server) {
      const dev = createDevServer(await projectOf(config, options), () => ownersIn(config))
      server.middlewares.use(dev.middleware)
      server.httpServer?.once('listening', dev.start)
      const { printUrls } = server
      server.printUrls = () => {
        printUrls()
        const [local] = server.resolvedUrls?.local ?? []
        if (local) config.logger.info(`  ➜  ${inspectorLine(local)}`)
      }
    },

    configurePreviewServer(server) {
      // Under a base, the preview server has nothing at the root.
      server.middlewares.use((request, response, next) => {
        if (request.url?.split('?')[0] !== '/robots.txt') return next()
        readFile(resolve(config.root, config.build.outDir, 'robots.txt'), (error, text) =>
          error ? next() : response.setHeader('content-type', 'text/plain; charset=utf-8').end(text),
        )
      })
    },

    generateBundle: {
      order: 'post',
      async handler({ dir }, bundle, isWrite) {
        const {
          consumer,
          build: { lib, outDir },
        } = this.environment.config
        if (consumer !== 'client' || lib) return
        if (bundle['robots.txt'] && !written) throw rivalPlugin()
        const build = prepared ?? (await prepare())
        if (config.build.watch && build.loaded.file) this.addWatchFile(build.loaded.file)
        this.emitFile({ type: 'asset', fileName: 'robots.txt', source: build.file.text })
        // Without a page of its own, the bundle belongs to a framework that renders on a server.
        const hasPage = Object.keys(bundle).some((name) => name.endsWith('.html'))
        const otherUrls = !hasPage ? 'unknown' : config.appType === 'mpa' ? 'missing' : 'app'
        if (isWrite) written = { build, output: { folder: resolve(config.root, dir ?? outDir), otherUrls } }
        else finishInMemory(build)
      },
    },

    // Last of all, so that what other plugins write is there to see.
    closeBundle: {
      order: 'post',
      sequential: true,
      handler() {
        if (!written) return
        const { build, output } = written
        written = undefined
        finishOutput(build, output)
      },
    },
  }
}
