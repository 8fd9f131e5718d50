import { once } from 'node:events'
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import type { NextConfig } from 'next'
import { createDevServer, DEV_PATHS, type DevServer, inspectorLine } from 'robotsmith/internal'
import { ownersIn } from './owners.js'
import { projectOf, type RootedOptions } from './project.js'
import { outsideBase, withRewrites } from './routes.js'
import { sitemapsIn } from './sitemaps.js'

// Next evaluates its config more than once in a process.
const shared = globalThis as { robotsmithDevServers?: Map<string, Promise<string>> }

/** Next takes no middleware from its config, so our paths are rewritten to a server of our own on loopback. */
export function forDev(config: NextConfig, options: RootedOptions): NextConfig {
  return {
    ...config,
    async rewrites() {
      shared.robotsmithDevServers ??= new Map()
      const started =
        shared.robotsmithDevServers.get(options.root) ??
        listen(
          createDevServer({ ...projectOf(config, options), sitemaps: sitemapsIn(options.root).known }, () =>
            ownersIn(options.root),
          ),
        )
      shared.robotsmithDevServers.set(options.root, started)
      const origin = await started
      const ours = DEV_PATHS.flatMap((path) =>
        [{ source: path }, ...outsideBase(config, path)].map((route) => ({ ...route, destination: origin + path })),
      )
      return withRewrites(config, ours)
    },
  }
}

async function listen(dev: DevServer): Promise<string> {
  const server = createServer((request, response) =>
    dev.middleware(request, response, (error) => response.writeHead(error ? 500 : 404).end()),
  )
  await once(server.listen(0, '127.0.0.1').unref(), 'listening')
  const { __NEXT_PRIVATE_ORIGIN: origin, PORT: port = 3000 } = process.env
  console.log(`- ${inspectorLine(origin ?? `http://localhost:${port}`)}`)
  await dev.start()
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`
}
