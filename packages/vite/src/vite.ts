import { readFile } from 'node:fs'
import { resolve } from 'node:path'
import { type Build, createDevServer, type FolderOutput, refuseUnknownOptions, startBuild } from 'robotsmith/internal'
import type { AdapterOptions } from 'robotsmith/node'
import type { Plugin, ResolvedConfig } from 'vite'
import { finishInMemory } from './bundler.js'
import { siteOf } from './vite-site.js'

/**
 * Writes robots.txt into the build, and previews it in the dev server.
 *
 * @example
 * export default defineConfig({ plugins: [robots()] })
 */
export default function robots(options: AdapterOptions = {}): Plugin {
  refuseUnknownOptions(options)
  let config: ResolvedConfig
  let started: Build | undefined
  let written: { build: Build; output: FolderOutput } | undefined
  const start = (): Promise<Build> =>
    startBuild({ site: siteOf(config, options), serves: 'file', isRebuild: Boolean(config.build.watch) })

  return {
    name: 'robotsmith',

    async configResolved(resolved) {
      config = resolved
      const { lib, ssr, watch } = config.build
      // This early, a mistake leaves the last output as it is, and Vite prints it without a stack.
      started = config.command === 'build' && !lib && !ssr && !watch ? await start() : undefined
    },

    configureServer(server) {
      const dev = createDevServer(siteOf(config, options))
      server.httpServer?.once('listening', dev.start)
      const { printUrls } = server
      server.printUrls = () => {
        printUrls()
        const [local] = server.resolvedUrls?.local ?? []
        if (local) config.logger.info(`  ➜  ${dev.banner(local)}`)
      }
      // Ahead of other plugins, whose fallbacks would answer a browser with the app.
      return () => server.middlewares.stack.unshift({ route: '', handle: dev.middleware })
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
        const { consumer, build: settings } = this.environment.config
        if (consumer !== 'client' || settings.lib) return
        const build = started ?? (await start())
        if (bundle['robots.txt'] && !written) throw build.rivalError()
        if (settings.watch && build.configFile) this.addWatchFile(build.configFile)
        this.emitFile({ type: 'asset', fileName: 'robots.txt', source: build.text })
        if (!isWrite) return finishInMemory(build)

        // Without a page of its own, the bundle belongs to a framework that makes the pages.
        const hasPage = Object.keys(bundle).some((name) => /\.html(\.\w+)?$/.test(name))
        const output: FolderOutput = {
          kind: 'folder',
          folder: resolve(config.root, dir ?? settings.outDir),
          otherUrls: !hasPage ? 'unknown' : config.appType === 'mpa' ? 'missing' : 'app',
          history: isEmptied(config, settings) ? 'emptied' : 'reused',
          next: settings.watch ? 'watching' : 'more-pages',
        }
        written = { build, output }
      },
    },

    // Last of all, so that what other plugins write is there to see.
    closeBundle: {
      order: 'post',
      sequential: true,
      handler() {
        const finished = written
        written = undefined
        finished?.build.finish(finished.output)
      },
    },
  }
}

/** By default, Vite empties only a folder inside its root. */
const isEmptied = ({ root }: ResolvedConfig, { emptyOutDir, outDir }: ResolvedConfig['build']): boolean =>
  emptyOutDir ?? resolve(root, outDir).startsWith(resolve(root))
