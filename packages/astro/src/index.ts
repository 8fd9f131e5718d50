import type { AstroConfig, AstroIntegration, IntegrationResolvedRoute } from 'astro'
import {
  type AdapterOptions,
  type Build,
  createDevServer,
  type Diagnostic,
  inspectorLine,
  type Project,
  prepareBuild,
  RobotsError,
  refuseUnknownOptions,
  reportFindings,
  routeOwner,
} from 'robotsmith/internal'
import type { Plugin } from 'vite'
import { finish, writeOutput } from './output.js'
import { ownersIn, projectOf } from './project.js'
import { adapterNeeded, modeOnCommandLine, NO_NEEDS, serverNeeds, unservable } from './server.js'
import { SERVER_MODULE, serverModule } from './server-module.js'

export interface AstroOptions extends AdapterOptions {
  /** Makes the file for each request, so that one build serves any environment. `domains` implies it. Needs a server adapter. */
  perRequest?: boolean
  /** Takes the domain from `X-Forwarded-Host`. Set it only behind a proxy that overwrites that header. */
  trustProxy?: boolean
}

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
  // Astro later copies .env files into process.env, where they would pass for the host's word.
  const env = { ...process.env }
  let astro: AstroConfig
  let routes: IntegrationResolvedRoute[] = []
  let isPerRequest = false
  let build: Build | undefined
  const isOurs = (entrypoint: string): boolean => isPerRequest && entrypoint.endsWith('astro/dist/route.js')
  const routeOwners = (): Diagnostic[] =>
    routes
      .filter(({ pattern, entrypoint }) => pattern === '/robots.txt' && !isOurs(entrypoint))
      .map(({ entrypoint }) => routeOwner(entrypoint))
  const owners = (): Diagnostic[] => [...ownersIn(astro), ...routeOwners()]

  return {
    name: 'robotsmith',
    hooks: {
      async 'astro:config:setup'({ command, config, logger, updateConfig, injectRoute, addMiddleware }) {
        if (command !== 'build' && command !== 'dev') return
        astro = config
        build = undefined
        const project = (mode: string): Promise<Project> => projectOf(astro, { ...options, env, mode, log: logger })

        if (command === 'build' && options.perRequest && !config.adapter) throw adapterNeeded()
        const needs =
          command === 'build' && config.adapter ? await serverNeeds(await project(modeOnCommandLine())) : NO_NEEDS
        isPerRequest = command === 'build' && (options.perRequest ?? needs.route)
        if (isPerRequest) injectRoute({ pattern: '/robots.txt', entrypoint: ROUTE, prerender: false })
        if (needs.middleware) addMiddleware({ entrypoint: MIDDLEWARE, order: 'pre' })

        const plugin: Plugin = {
          name: 'robotsmith',
          // The first Vite that Astro starts knows the mode, and runs before the last output is cleared.
          async configResolved({ mode }) {
            if (command !== 'build' || build) return
            build = await prepareBuild(await project(mode), { owners: owners(), isPerRequest })
            if (isPerRequest) reportFindings(build, await unservable(build))
          },
          resolveId: (id) => (id === SERVER_MODULE ? `\0${id}` : undefined),
          load: (id) => (build && id === `\0${SERVER_MODULE}` ? serverModule(build, options.trustProxy) : undefined),
          async configureServer(server) {
            if (command !== 'dev' || !server.httpServer) return
            const dev = createDevServer(await project(server.config.mode), owners)
            server.httpServer.once('listening', dev.start)
            // Ahead of Astro's own middleware, which refuses whatever is outside the base.
            return () => server.middlewares.stack.unshift({ route: '', handle: dev.middleware })
          },
        }
        const last: AstroIntegration = {
          name: 'robotsmith:finish',
          hooks: { 'astro:build:done': ({ dir }) => build && finish(build, { astro, dir, routes }) },
        }
        updateConfig({ vite: { plugins: [plugin as never] }, integrations: [last] })
      },

      'astro:config:done'({ config }) {
        astro = config
      },

      'astro:server:start'({ address: { address, port }, logger }) {
        const host = address === '127.0.0.1' ? address : 'localhost'
        logger.info(inspectorLine(`${astro.vite.server?.https ? 'https' : 'http'}://${host}:${port}`))
      },

      'astro:routes:resolved'(resolved) {
        routes = resolved.routes
        const rivals = routeOwners()
        if (build && rivals.length > 0) throw new RobotsError(rivals)
      },

      'astro:build:done'({ dir }) {
        if (build) writeOutput(build, { astro, dir, routes })
      },
    },
  }
}
