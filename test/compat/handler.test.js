import { gzipSync } from 'node:zlib'
import { expect, test } from 'vitest'
import { CLOSED, SHOP, SHOP_FILE } from '../support/frameworks.js'
import { configOf, createSite } from '../support/site.js'
import { install, outside } from './install.js'

const config = configOf({ ...SHOP, domains: { 'shop.example': 'production', '*': 'staging' } })

async function expectDomains(server) {
  const host = 'shop.example'
  const { text, headers } = await server.get('/robots.txt', { host })
  expect([text, await server.robots()]).toEqual([SHOP_FILE, expect.stringMatching(CLOSED)])
  expect((await server.get('/robots.txt', { host, 'if-none-match': headers.etag })).status).toBe(304)
}

test('Hono', async () => {
  const server = `import { serve } from '@hono/node-server'
    import { Hono } from 'hono'
    import { createHandler } from 'robotsmith'
    import config from './robots.config.js'
    const robots = createHandler(config)
    const app = new Hono().get('/robots.txt', (c) => robots(c.req.raw))
    serve({ fetch: app.fetch, hostname: '127.0.0.1', port: Number(process.env.PORT) })`
  const site = createSite({ 'robots.config.js': config, 'server.js': server }, outside({ needsNode24: true }))
  await install(site, 'hono @hono/node-server')
  await expectDomains(await site.serve('node server.js'))
})

test('workerd, with no Node compatibility, in 40 KB gzipped', async () => {
  const files = {
    'robots.config.ts': config,
    'worker.js': `import { createHandler } from 'robotsmith'
      import config from './robots.config'
      export default { fetch: createHandler(config) }`,
    'config.capnp': `using Workerd = import "/workerd/workerd.capnp";
      const config :Workerd.Config = (
        services = [(name = "main", worker = (modules = [(name = "worker", esModule = embed "bundle.js")], compatibilityDate = "2025-01-01"))],
        sockets = [(name = "http", http = (), service = "main")]);`,
  }
  const site = createSite(files, outside())
  await install(site, 'workerd esbuild')
  await site.succeed('esbuild worker.js --bundle --minify --format=esm --outfile=bundle.js')
  expect(gzipSync(site.read('bundle.js')).length).toBeLessThanOrEqual(40_000)
  await expectDomains(await site.serve('workerd serve config.capnp --socket-addr http=127.0.0.1:$PORT'))
})
