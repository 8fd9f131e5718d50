import type { AstroConfig, AstroIntegration } from 'astro'
import {
  type AdapterOptions,
  type Build,
  createDevServer,
  type Diagnostic,
  type Project,
  prepareBuild,
  RobotsError,
  routeOwner,
} from 'robotsmith/internal'
import type { Plugin } from 'vite'
import { finishOutput, writeOutput } from './output.js'
import { ownersIn, projectOf } from './project.js'

/**
 * Writes robots.txt into the build, and previews it in the dev server.
 *
 * @example
 * export default defineConfig({ integrations: [robots()] })
 */
export default function robots(options: AdapterOptions = {}): AstroIntegration {
  // Astro later copies .env files into process.env, where they would pass for the host's word.
  const env = { ...process.env }
  let astro: AstroConfig
  let routeOwners: Diagnostic[] = []
  let build: Build | undefined
  const owners = (): Diagnostic[] => [...ownersIn(astro), ...routeOwners]

  return {
    name: 'robotsmith',
    hooks: {
      'astro:config:setup'({ command, logger, updateConfig }) {
        build = undefined
        const project = (mode: string): Promise<Project> => projectOf(astro, { ...options, env, mode, log: logger })
        const plugin: Plugin = {
          name: 'robotsmith',
          async configResolved({ mode }) {
            // The first Vite that Astro starts knows the mode, and runs before the last output is cleared.
            if (command === 'build') build ??= await prepareBuild(await project(mode), { owners: owners() })
          },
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
          hooks: { 'astro:build:done': ({ dir }) => build && finishOutput(build, astro, dir) },
        }
        if (command === 'build' || command === 'dev')
          updateConfig({ vite: { plugins: [plugin as never] }, integrations: [last] })
      },

      'astro:config:done'({ config }) {
        astro = config
      },

      'astro:routes:resolved'({ routes }) {
        routeOwners = routes
          .filter(({ pattern }) => pattern === '/robots.txt')
          .map(({ entrypoint }) => routeOwner(entrypoint))
        if (build && routeOwners.length > 0) throw new RobotsError(routeOwners)
      },

      'astro:build:done'({ dir }) {
        if (build) writeOutput(build, astro, dir)
      },
    },
  }
}
