import { once } from 'node:events'
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import { dirname } from 'node:path'
import type { NextConfig } from 'next'
import { createDevServer, type DevServer, entriesMatching } from 'robotsmith/internal'
import { withHeaders } from './header-rules.js'
import { findOwners } from './owners.js'
import { outsideBase, type Rewrite, withRewrites } from './rewrites.js'
import { type Project, routerFolder, siteFacts } from './site.js'
import { sitemapsIn } from './sitemaps.js'

interface Listening {
  dev: DevServer
  rewrites: Rewrite[]
}

// Next evaluates its config more than once in a process.
const shared = globalThis as { robotsmithDevServers?: Map<string, Promise<Listening>> }

/** Next takes no middleware from its config, so our paths are rewritten to a server of our own on loopback. */
export function forDev(project: Project): NextConfig {
  const { config, root } = project
  const listening = (): Promise<Listening> => {
    shared.robotsmithDevServers ??= new Map()
    const started = shared.robotsmithDevServers.get(root) ?? listen(project)
    shared.robotsmithDevServers.set(root, started)
    return started
  }
  return {
    ...config,
    rewrites: async () => withRewrites(config, (await listening()).rewrites),
    headers: async () => (await withHeaders(project, await (await listening()).dev.takeRules())).headers,
  }
}

async function listen(project: Project): Promise<Listening> {
  const dev = await createDevServer({
    ...siteFacts(project, 'development'),
    owners: async () => (await findOwners(project)).others,
    // The build reports a generateSitemaps that fails.
    sitemaps: () => sitemapsIn(routerFolder(project.root, 'app'), () => {}),
  })
  const server = createServer((request, response) =>
    dev.middleware(request, response, (error) => response.writeHead(error ? 500 : 404).end()),
  )
  await once(server.listen(0, '127.0.0.1').unref(), 'listening')
  const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`
  // A middleware sees a path before the rewrites do, and may send it to a locale or a login.
  const hasMiddleware = entriesMatching(dirname(routerFolder(project.root, 'app')), /^(middleware|proxy)\./).length > 0
  const { __NEXT_PRIVATE_ORIGIN: nextOrigin } = process.env
  console.log(`- ${dev.banner(hasMiddleware || !nextOrigin ? origin : nextOrigin)}`)
  await dev.start()
  const rewrites = dev.paths.flatMap((path) =>
    [{ source: path }, ...outsideBase(project.config, path)].map((route) => ({ ...route, destination: origin + path })),
  )
  return { dev, rewrites }
}
