// The recipes of docs/middleware.md, as they are printed, in real servers.
import { readFileSync } from 'node:fs'
import { gzipSync } from 'node:zlib'
import { expect, test } from 'vitest'
import { CLOSED, PAGE, SHOP, SHOP_FILE, stockNext } from '../support/frameworks.js'
import { configOf, createSite } from '../support/site.js'
import { install, outside, PACKAGES } from './install.js'

const page = readFileSync(new URL('../../docs/middleware.md', import.meta.url), 'utf8')
const config = configOf({ ...SHOP, noindex: '/thanks', domains: { 'shop.example': 'production', '*': 'staging' } })
const OWN = { 'x-robots-tag': 'bingbot: nocache' }

function recipe(title, more = '') {
  const [, name, code] = new RegExp(`^### ${title}\\n.*?\`\`\`js\\n// (\\S+)\\n(.*?)\`\`\``, 'ms').exec(page)
  return { 'robots.config.js': config, [name]: code + more }
}

async function expectRobots(server, header = 'noindex, bingbot: nocache') {
  const get = (path, headers) => server.get(path, { host: 'shop.example', ...headers })
  const file = await get('/robots.txt')
  expect([file.text, await server.robots()]).toEqual([SHOP_FILE, expect.stringMatching(CLOSED)])
  expect((await get('/robots.txt', { 'if-none-match': file.headers.etag })).status).toBe(304)
  expect(await get('/thanks')).toMatchObject({ status: 200, headers: { 'x-robots-tag': header } })
  expect((await get('/')).headers['x-robots-tag'] ?? '').not.toContain('noindex')
  return get
}

const PLAIN_SERVERS = 'express fastify hono @hono/node-server workerd esbuild'
const own = JSON.stringify(OWN)
const SERVERS = {
  Express: `app.use((_, response) => response.set(${own}).send('Shop')).listen(process.env.PORT, '127.0.0.1')`,
  Fastify: `app.get('/*', (_, reply) => reply.headers(${own}).send('Shop')).listen({ port: process.env.PORT, host: '127.0.0.1' })`,
  Hono: `import { serve } from '@hono/node-server'
    serve({ fetch: app.get('*', (c) => c.text('Shop', 200, ${own})).fetch, hostname: '127.0.0.1', port: Number(process.env.PORT) })`,
}

test.each(Object.entries(SERVERS))('%s', async (name, start) => {
  const site = createSite(recipe(name, start), outside({ needsNode24: true }))
  await install(site, PLAIN_SERVERS)
  await expectRobots(await site.serve('node app.js'))
  if (name !== 'Express') return
  site.write(
    'app.js',
    site.read('app.js').replace('robotsmith/node', 'robotsmith').replaceAll('createNodeMiddleware', 'createHandler'),
  )
  expect((await (await site.serve('node app.js')).get('/robots.txt')).text).toContain('createNodeMiddleware')
})

test('workerd, with no Node compatibility, in 40 KB gzipped', async () => {
  const files = {
    ...recipe('Cloudflare Workers'),
    'app.js': `export const app = { fetch: () => new Response('Shop', { headers: ${own} }) }`,
    'handler.js': "export { createHandler } from 'robotsmith'",
    'config.capnp': `using Workerd = import "/workerd/workerd.capnp";
      const config :Workerd.Config = (
        services = [(name = "main", worker = (modules = [(name = "worker", esModule = embed "out/worker.js")], compatibilityDate = "2025-01-01"))],
        sockets = [(name = "http", http = (), service = "main")]);`,
  }
  const site = createSite(files, outside({ needsNode24: true }))
  await install(site, PLAIN_SERVERS)
  await site.succeed('esbuild worker.js handler.js --bundle --minify --format=esm --outdir=out')
  for (const name of ['worker', 'handler'])
    expect(gzipSync(site.read(`out/${name}.js`)).length).toBeLessThanOrEqual(40_000)
  await expectRobots(await site.serve('workerd serve config.capnp --socket-addr http=127.0.0.1:$PORT'))
})

const viteConfig = (imports, plugin) => `${imports}
  import robots from 'robotsmith/vite'
  export default { plugins: [${plugin}, robots({ perRequest: true })] }`

test('SvelteKit', async () => {
  const files = {
    ...recipe('SvelteKit'),
    'vite.config.js': viteConfig(
      "import adapter from '@sveltejs/adapter-node'\nimport { sveltekit } from '@sveltejs/kit/vite'",
      'sveltekit({ adapter: adapter() })',
    ),
    'src/app.html': PAGE.replace('</head>', '%sveltekit.head%</head>').replace(
      '</body>',
      '<div>%sveltekit.body%</div></body>',
    ),
    'src/routes/[...all]/+page.svelte': '<h1>Shop</h1>',
    'src/routes/[...all]/+page.server.js': `export const load = ({ setHeaders }) => setHeaders(${own})`,
  }
  const site = createSite(files, outside({ needsNode24: true }))
  await install(site, PACKAGES.svelteKit)
  await site.succeed('vite build')
  await expectRobots(await site.serve('HOST=127.0.0.1 node build'))
})

test('React Router', async () => {
  const files = {
    ...recipe(
      'React Router',
      `export const headers = () => (${own})\nexport default () => <html><body>Shop</body></html>`,
    ),
    'vite.config.js': viteConfig("import { reactRouter } from '@react-router/dev/vite'", 'reactRouter()'),
    'app/routes.js':
      "export default [{ path: 'thanks', file: 'thanks.jsx' }, { path: 'robots.txt', file: 'empty.js' }]",
    'app/empty.js': 'export const loader = () => null',
    'app/thanks.jsx': 'export default () => null',
  }
  const site = createSite(files, outside({ needsNode24: true }))
  await install(site, PACKAGES.reactRouter)
  await site.succeed('react-router build')
  await expectRobots(await site.serve('HOST=127.0.0.1 react-router-serve build/server/index.js'))
})

test("Next's proxy", async () => {
  const files = {
    'robots.config.ts': null,
    ...recipe('Next'),
    'app/thanks/page.js': 'export default () => <p>Thanks</p>',
  }
  const site = stockNext.site('', files, outside())
  await install(site, PACKAGES.next)
  expect((await site.succeed(stockNext.build)).output).not.toContain('[middleware-catches]')
  const get = await expectRobots(await site.serve(stockNext.start), 'noindex')
  expect((await get('/', { 'user-agent': 'Mozilla/5.0 (compatible; GPTBot/1.2)' })).status).toBe(403)
})
