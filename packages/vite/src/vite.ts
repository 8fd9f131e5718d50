import { resolve } from 'node:path'
import { remembering } from '@robotsmith/core/collections'
import { announceBuild } from '@robotsmith/core/serve'
import {
  type AdapterOptions,
  createDevServer,
  installedVersion,
  refuseOldVersion,
  refuseUnknownOptions,
  type ServerBuild,
  serveBuiltSite,
  startServerBuild,
  startStaticBuild,
} from '@robotsmith/kit'
import type { Plugin, ResolvedConfig } from 'vite'
import { APP_MIDDLEWARE, type Build, type Framework } from './frameworks/framework.js'
import { frameworkOf } from './frameworks/index.js'
import { finishInMemory } from './in-memory.js'
import { isBorrowed, refuseNuxt, siteOf } from './vite-site.js'

export interface ViteOptions extends AdapterOptions {
  /** Says that the app's server mounts `createMiddleware`. The plugin then checks and previews, and writes no file. */
  perRequest?: boolean
}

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
  let framework: Framework
  // VitePress gives one plugin two configs, and each has its own build.
  const builds = new Map<ResolvedConfig, Promise<Build>>()
  const start = remembering((resolved): Promise<Build> => {
    const site = siteOf(resolved, options, framework)
    return perRequest ? startServerBuild(site, { servedFrom: 'config' }) : startStaticBuild(site)
  }, builds)

  return {
    name: 'robotsmith',
    // Last of all, so that what other plugins write is there to see.
    enforce: 'post',
    apply: ({ plugins }) => !isBorrowed(plugins),

    async configResolved(resolved) {
      config = resolved
      // A project may have several copies of Vite. The running one has a list here only before version 5.
      if (Array.isArray(config.worker?.plugins)) refuseOldVersion('vite', installedVersion('vite', config.root))
      refuseNuxt(config)
      framework = await frameworkOf(resolved, () => start(resolved))
      const { lib, ssr, watch } = config.build
      // This early, a mistake leaves the last output as it is, and Vite prints it without a stack.
      if (config.command === 'build' && !lib && !ssr && !watch) await start(resolved)
    },

    async configureServer(server) {
      const dev = await createDevServer({
        ...siteOf(config, options, framework),
        server: perRequest ? () => 'config' : undefined,
      })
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

    async configurePreviewServer(server) {
      // With perRequest, the app's own middleware does this.
      if (perRequest) return
      server.middlewares.use(
        await serveBuiltSite(siteOf(config, options, framework), resolve(config.root, config.build.outDir)),
      )
    },

    async buildStart() {
      if (config.build.watch) builds.clear()
      // Otherwise a mistake would come after the server's whole log, as another plugin's error.
      if (framework.isServerFirst) await start(config)
      if (config.command === 'build' && this.environment?.name === 'nitro') await framework.beforeNitro?.()
    },

    async intro() {
      if (!perRequest || consumerOf(this.environment?.config, config) !== 'server') return ''
      return announceBuild(((await start(config)) as ServerBuild).handover.build)
    },

    generateBundle: {
      order: 'post',
      async handler({ dir }, bundle, isWrite) {
        if (!isClientApp(this.environment?.config, config)) return
        const build = await start(config)
        // A bundle with several outputs may have our file already.
        const found = bundle['robots.txt'] as { source?: unknown } | undefined
        if (found && found.source !== build.text) throw build.rivalError()
        if (isWrite) build.claim(resolve(config.root, dir ?? config.build.outDir))

        if (build.kind === 'server') return isWrite ? undefined : build.finish(APP_MIDDLEWARE)
        if (config.build.watch && build.configFile) this.addWatchFile(build.configFile)
        this.emitFile({ type: 'asset', fileName: 'robots.txt', source: build.text })
        if (!isWrite) finishInMemory(build)
      },
    },

    writeBundle: {
      order: 'post',
      sequential: true,
      handler({ dir }, bundle) {
        return framework.writeBundle?.({
          path: resolve(config.root, dir ?? config.build.outDir),
          isClient: isClientApp(this.environment?.config, config),
          hasPage: Object.keys(bundle).some((name) => /\.html(\.\w+)?$/.test(name)),
        })
      },
    },

    closeBundle: { order: 'post', sequential: true, handler: () => framework.closeBundle?.() },

    buildApp: { order: 'post', handler: async () => framework.buildApp?.() },
  }
}

type EnvironmentConfig = { consumer: string; build: { lib?: unknown } }

const isClientApp = (environment: EnvironmentConfig | undefined, config: ResolvedConfig): boolean =>
  consumerOf(environment, config) === 'client' && !(environment ?? config).build.lib

/** Whom a bundle is for. Vite 5 has no environments. */
const consumerOf = (environment: EnvironmentConfig | undefined, { build }: ResolvedConfig): string =>
  environment?.consumer ?? (build.ssr ? 'server' : 'client')
