import { readFile } from 'node:fs'
import { join, resolve } from 'node:path'
import {
  announceBuild,
  type Build,
  type FolderOutput,
  isFile,
  type Output,
  refuseUnknownOptions,
  type Server,
  startBuild,
} from 'robotsmith/internal'
import type { AdapterOptions } from 'robotsmith/node'
import type { Plugin, ResolvedConfig } from 'vite'
import { finishInMemory } from './bundler.js'
import { refuseNuxt, siteOf, vitePressOf } from './vite-site.js'

export interface ViteOptions extends AdapterOptions {
  /** Says that the app's server mounts `createMiddleware`. The plugin then checks and previews, and writes no file. */
  perRequest?: boolean
}

const APP_SERVER: Server = {
  channel: { targets: ['server'], varies: 'per-request' },
  bakedPaths: [],
  perRequestFix: '',
}
const SVELTEKIT_PRERENDERED = {
  reason: 'SvelteKit serves a prerendered page ahead of your middleware',
  fix: 'Set prerender = false for that page',
}
const APP_MIDDLEWARE: Output = { kind: 'server', where: "the app's middleware" }

/**
 * Writes robots.txt into the build, and previews it in the dev server.
 *
 * @example
 * export default defineConfig({ plugins: [robots()] })
 */
export default function robots(options: ViteOptions = {}): Plugin {
  refuseUnknownOptions(options, 'perRequest')
  const { perRequest } = options
  let config: ResolvedConfig
  let started: Build | undefined
  let forServer: Promise<Build> | undefined
  let written: { build: Build; output: FolderOutput } | undefined
  const start = (): Promise<Build> =>
    startBuild({
      site: siteOf(config, options),
      serves: perRequest ? 'config' : 'file',
      server: perRequest ? APP_SERVER : undefined,
      isRebuild: Boolean(config.build.watch),
    })

  return {
    name: 'robotsmith',

    async configResolved(resolved) {
      config = resolved
      refuseNuxt(config)
      const { lib, ssr, watch } = config.build
      // This early, a mistake leaves the last output as it is, and Vite prints it without a stack.
      started = config.command === 'build' && !lib && !ssr && !watch ? await start() : undefined
    },

    async configureServer(server) {
      // A build doesn't wait for this to load.
      const { createDevServer } = await import('robotsmith/internal/dev')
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

    buildStart() {
      forServer = undefined
    },

    async intro() {
      if (!perRequest || consumerOf(this.environment?.config, config) !== 'server') return ''
      forServer ??= started ? Promise.resolve(started) : start()
      const { build } = (await forServer).handover
      return build ? announceBuild(build) : ''
    },

    generateBundle: {
      order: 'post',
      async handler({ dir }, bundle, isWrite) {
        const consumer = consumerOf(this.environment?.config, config)
        const settings = this.environment?.config.build ?? config.build
        const vitePress = vitePressOf(config)
        if ((consumer !== 'client' && !vitePress?.mpa) || settings.lib) return
        const build = started ?? (await start())
        if (bundle['robots.txt'] && !written) throw build.rivalError()
        if (settings.watch && build.configFile) this.addWatchFile(build.configFile)
        if (!perRequest) this.emitFile({ type: 'asset', fileName: 'robots.txt', source: build.text })
        if (!isWrite) return perRequest ? void build.finish(APP_MIDDLEWARE) : finishInMemory(build)

        // Without a page of its own, the bundle belongs to a framework that makes the pages.
        const hasPage = Object.keys(bundle).some((name) => /\.html(\.\w+)?$/.test(name))
        const output: FolderOutput = {
          kind: 'folder',
          folder: vitePress?.outDir ?? resolve(config.root, dir ?? settings.outDir),
          otherUrls: !hasPage ? 'unknown' : config.appType === 'mpa' ? 'missing' : 'app',
          history: isEmptied(config, settings) && !vitePress?.mpa ? 'emptied' : 'reused',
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
        if (finished && perRequest) finishForMiddleware(finished.build, finished.output)
        else finished?.build.finish(finished.output)
      },
    },
  }
}

/** Whom a bundle is for. Vite 5 has no environments. */
const consumerOf = (environment: { consumer: string } | undefined, { build }: ResolvedConfig): string =>
  environment?.consumer ?? (build.ssr ? 'server' : 'client')

function finishForMiddleware(build: Build, output: FolderOutput): void {
  if (output.otherUrls === 'unknown') {
    // A framework serves its built files ahead of the app's middleware, so those need marks of their own.
    const next = output.next === 'watching' ? output.next : undefined
    // The server may answer any URL.
    const routes = { pages: new Set<string>(), serves: () => true }
    const outOfReach = { folder: join(output.folder, '../prerendered/pages'), refusal: SVELTEKIT_PRERENDERED }
    build.finish({ ...output, otherUrls: 'server', routes, isFileAtRoot: true, next, outOfReach })
    return
  }
  // The bundle's page may be the server's template for every route, so it gets no tag.
  if (isFile(join(output.folder, 'robots.txt'))) throw build.rivalError()
  build.finish(APP_MIDDLEWARE)
}

/** By default, Vite empties only a folder inside its root. */
const isEmptied = ({ root }: ResolvedConfig, { emptyOutDir, outDir }: ResolvedConfig['build']): boolean =>
  emptyOutDir ?? resolve(root, outDir).startsWith(resolve(root))
