import { fileURLToPath } from 'node:url'
import { parseArgs } from 'node:util'
import type { AstroConfig, AstroIntegration } from 'astro'
import { createDevServer, type DevServer, refuseUnknownOptions, type Site } from 'robotsmith/internal'
import type { Plugin } from 'vite'
import { type Build, finishBuild, planBuild, startBuild } from './build.js'
import { type AstroOptions, type Project, siteOf } from './site.js'

export type { AstroOptions }

const SERVER_MODULE = 'virtual:robotsmith'
const ROUTE = new URL('./route.js', import.meta.url)
const MIDDLEWARE = new URL('./middleware.js', import.meta.url)

/**
 * Writes robots.txt into the build, and previews it in the dev server.
 *
 * @example
 * export default defineConfig({ integrations: [robots()] })
 */
export default function robots(options: AstroOptions = {}): AstroIntegration {
  refuseUnknownOptions(options, 'perRequest', 'trustProxy')
  // Astro later copies .env files into process.env, where they would pass for the platform's word.
  const project: Project = { options, env: { ...process.env }, astro: {} as AstroConfig, routes: [] }
  let dev: DevServer | undefined

  return {
    name: 'robotsmith',
    hooks: {
      async 'astro:config:setup'({ command, config, logger, updateConfig, injectRoute, addMiddleware }) {
        if (command !== 'build' && command !== 'dev') return
        project.astro = config
        const site = (mode: string): Site => siteOf(project, mode, logger)
        // Astro asks what to add to its server before it tells the mode.
        const { mode = 'production' } = parseArgs({ strict: false, options: { mode: { type: 'string' } } }).values
        const plan = command === 'build' ? await planBuild(project, site(String(mode))) : undefined
        if (plan && plan.answer !== 'file') injectRoute({ pattern: '/robots.txt', entrypoint: ROUTE, prerender: false })
        if (plan?.hasMiddleware) addMiddleware({ entrypoint: MIDDLEWARE, order: 'pre' })

        let started: { build: Build; site: Site } | undefined
        const plugin: Plugin = {
          name: 'robotsmith',
          // The first Vite that Astro starts knows the mode, and runs before the last output is cleared.
          async configResolved({ mode }) {
            if (plan && !started)
              started = { build: await startBuild(project, site(mode), plan.answer), site: site(mode) }
          },
          resolveId: (id) => (id === SERVER_MODULE ? `\0${id}` : undefined),
          load: (id) =>
            id === `\0${SERVER_MODULE}` && started && 'answer' in started.build
              ? started.build.serverModule({ trustProxy: options.trustProxy })
              : undefined,
          async configureServer(server) {
            if (command !== 'dev' || !server.httpServer) return
            dev = await createDevServer(site(server.config.mode))
            const { start, middleware } = dev
            server.httpServer.once('listening', start)
            // Ahead of Astro's own middleware, which refuses whatever is outside the base.
            return () => server.middlewares.stack.unshift({ route: '', handle: middleware })
          },
        }
        // After the other integrations, whose files are then there to see.
        const last: AstroIntegration = {
          name: 'robotsmith:finish',
          hooks: {
            'astro:build:generated': ({ dir }) => started?.build.claim(fileURLToPath(dir)),
            'astro:build:done': ({ dir }) => started && finishBuild(project, started.site, started.build, dir),
          },
        }
        updateConfig({ vite: { plugins: [plugin as never] }, integrations: [last] })
      },

      'astro:config:done'({ config }) {
        project.astro = config
      },

      'astro:routes:resolved'({ routes }) {
        project.routes = routes.filter(({ entrypoint }) => !entrypoint.endsWith('astro/dist/route.js'))
        dev?.invalidate()
      },

      'astro:server:start'({ address: { address, port }, logger }) {
        const host = address === '127.0.0.1' ? address : 'localhost'
        if (dev) logger.info(dev.banner(`${project.astro.vite.server?.https ? 'https' : 'http'}://${host}:${port}`))
      },
    },
  }
}
