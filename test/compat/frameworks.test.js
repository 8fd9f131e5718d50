import { expect, test } from 'vitest'
import { astro, CLOSED, PAGE, recipe, SHOP, SHOP_FILE, stockNext, vite } from '../support/frameworks.js'
import { configOf, UNLISTED } from '../support/site.js'
import { install, outside, PACKAGES } from './install.js'
import { lowest } from './versions.js'

const PREVIEW = { NETLIFY: 'true', CONTEXT: 'deploy-preview' }
const SERVED = configOf({
  ...SHOP,
  // Under the base path /basket, the shop's rule covers the home page.
  lint: { ...UNLISTED.lint, 'search-blocked': 'off' },
  noindex: ['/$', '/basket$'],
  domains: { 'pr.example': 'preview', '*': 'production' },
})

async function expectDev(site, command) {
  const server = await site.serve(command)
  expect([await server.robots(), await server.robots({ host: 'tunnel.example' })]).toEqual([
    SHOP_FILE,
    expect.stringMatching(CLOSED),
  ])
}

async function expectPerRequest(site, command, home = '/') {
  const server = await site.serve(command)
  expect([await server.robots(), await server.robots({ host: 'pr.example' })]).toEqual([
    SHOP_FILE,
    expect.stringMatching(CLOSED),
  ])
  expect((await server.get(home)).headers['x-robots-tag']).toBe('noindex')
}

// The tests in test/ run on the newest Vite 8, and VitePress brings the newest Vite 5.
test.each([lowest('vite'), 6, 7])('Vite %s', async (version) => {
  const site = vite.site('', {}, outside())
  await install(site, `vite@${version}`)
  await site.succeed(vite.build)
  expect(await (await site.serve(vite.start)).robots()).toBe(SHOP_FILE)
  await site.succeed(vite.build, PREVIEW)
  expect(site.read(vite.file)).toMatch(CLOSED)
  await expectDev(site, vite.dev)

  // Only the build's last hook finds this mistake.
  site.write('public/price-list.pdf', '%PDF')
  site.write('robots.config.ts', configOf({ noindex: '/price-list.pdf' }))
  expect((await site.fail(vite.build)).match(/\[noindex-undelivered\]/g)).toHaveLength(1)
})

// The tests in test/ run on the newest Astro 5.
test.each([
  [lowest('astro'), '9.0'],
  ['6', '10'],
  ['7', '11'],
])('Astro %s', async (version, adapterVersion) => {
  const major = Number.parseInt(version, 10)
  const files = { '.env.production': 'ROBOTS_ENV=production' }
  const site = astro.site(
    "site: 'https://shop.example', integrations: [robots(), sitemap()]",
    files,
    outside({ needsNode24: major > 5 }),
  )
  await install(site, `astro@${version} @astrojs/node@${adapterVersion} @astrojs/sitemap`)
  await site.succeed(astro.build)
  expect(site.read(astro.file)).toBe(`${SHOP_FILE}\nSitemap: https://shop.example/sitemap-index.xml\n`)
  await site.succeed(astro.build, PREVIEW)
  expect(site.read(astro.file)).toMatch(CLOSED)

  site.write(
    'astro.config.mjs',
    site.read('astro.config.mjs').replace(/site: .*\]/, `${astro.serverSettings}, base: '/basket'`),
  )
  await expectDev(site, astro.dev + (major > 6 ? ' --ignore-lock' : ''))

  site.write('robots.config.ts', SERVED)
  await site.succeed(astro.build)
  await expectPerRequest(site, astro.server, '/basket')

  site.write('src/pages/robots.txt.js', "export const GET = () => new Response('')")
  expect(await site.fail(astro.build)).toContain('[second-owner]')
})

test.each([lowest('next'), 15, 16])('Next %s', async (version) => {
  const files = {
    'next.config.mjs': null,
    'next.config.ts': `import { withRobots } from 'robotsmith/next'
      export default withRobots({ ${version === 16 ? 'agentRules: false, experimental: { agentUpgrade: false }' : ''} })`,
  }
  const site = stockNext.site('', files, outside())
  await install(site, PACKAGES.next.replace('next@16', `next@${version}`))
  await site.succeed(stockNext.build)
  expect(await (await site.serve(stockNext.start)).robots()).toBe(SHOP_FILE)
  expect(await (await site.serve(stockNext.start, { ROBOTS_ENV: 'staging' })).robots()).toMatch(CLOSED)

  site.write('robots.config.ts', SERVED)
  site.write('app/robots.txt/route.js', stockNext.route)
  await site.succeed(stockNext.build)
  await expectPerRequest(site, stockNext.start)
  await site.succeed(stockNext.build, PREVIEW)
  expect(await (await site.serve(stockNext.start)).robots()).toMatch(CLOSED)
  await expectDev(site, stockNext.dev)
})

const MIDDLEWARE = `import { createMiddleware } from 'robotsmith'
  import config from '../robots.config'
  const robots = createMiddleware(config)`

const route = (path) => `import { createFileRoute } from '@tanstack/react-router'
  export const Route = createFileRoute('${path}')({ component: () => <p>Shop</p> })`

const tanStackStart = (packages) => ({
  packages: `vite react react-dom @vitejs/plugin-react srvx ${packages}`,
  files: {
    'vite.config.js': `import { tanstackStart } from '@tanstack/react-start/plugin/vite'
      import react from '@vitejs/plugin-react'
      import robots from 'robotsmith/vite'
      const prerender = { enabled: true, autoSubfolderIndex: true, filter: ({ path }) => path !== '/' }
      const start = tanstackStart({ prerender, pages: [{ path: '/thanks' }] })
      export default { plugins: [start, react(), robots()], server: { allowedHosts: true } }`,
    'src/router.jsx': `import { createRouter } from '@tanstack/react-router'
      import { routeTree } from './routeTree.gen'
      export const getRouter = () => createRouter({ routeTree })`,
    'src/routes/__root.jsx': `import { createRootRoute, Outlet } from '@tanstack/react-router'
      export const Route = createRootRoute({ component: () => <html><head /><body><Outlet /></body></html> })`,
    'src/routes/index.jsx': route('/'),
    'src/routes/thanks.jsx': route('/thanks'),
  },
  middleware: {
    'src/server.js': recipe('middleware.md', 'src/server.js')['src/server.js'].replace('config.js', 'config'),
  },
  build: 'vite build',
  start: 'srvx --prod --host 127.0.0.1 --static ../client --entry dist/server/server.js',
  client: 'dist/client',
  prerendered: 'thanks/index.html',
})

const THROUGH_VITE = {
  'TanStack Start': tanStackStart('@tanstack/react-start @tanstack/react-router'),
  'TanStack Start at its lowest version': tanStackStart(
    ['start', 'router'].map((name) => `@tanstack/react-${name}@${lowest('@tanstack/react-start')}`).join(' '),
  ),
  SvelteKit: {
    packages: PACKAGES.svelteKit,
    files: {
      'vite.config.js': `import adapter from '@sveltejs/adapter-node'
        import { sveltekit } from '@sveltejs/kit/vite'
        import robots from 'robotsmith/vite'
        export default { plugins: [sveltekit({ adapter: adapter() }), robots()], server: { allowedHosts: true } }`,
      'src/app.html': PAGE.replace('</head>', '%sveltekit.head%</head>').replace(
        '</body>',
        '<div>%sveltekit.body%</div></body>',
      ),
      'src/routes/+page.svelte': '<h1>Shop</h1>',
    },
    middleware: {
      'src/hooks.server.js': `${MIDDLEWARE}
        export const handle = ({ event, resolve }) => robots(event.request, () => resolve(event))`,
    },
    build: 'vite build',
    start: 'HOST=127.0.0.1 node build',
  },
  'React Router': {
    packages: PACKAGES.reactRouter,
    files: {
      'vite.config.js': `import { reactRouter } from '@react-router/dev/vite'
        import robots from 'robotsmith/vite'
        export default { plugins: [reactRouter(), robots()], server: { allowedHosts: true } }`,
      'app/routes.js': 'export default []',
      'app/root.jsx': 'export default function App() { return <html><body>Shop</body></html> }',
    },
    middleware: {
      'app/routes.js': "export default [{ path: 'robots.txt', file: 'empty.js' }]",
      'app/empty.js': 'export const loader = () => null',
      'app/root.jsx': `${MIDDLEWARE}
        export const middleware = [({ request }, next) => robots(request, next)]
        export default function App() { return <html><body>Shop</body></html> }`,
    },
    build: 'react-router build',
    start: 'HOST=127.0.0.1 react-router-serve build/server/index.js',
  },
}

test.each(Object.entries(THROUGH_VITE))(
  '%s',
  async (_, { packages, files, middleware, build, start, client = 'build/client', prerendered }) => {
    const site = vite.site(
      '',
      { 'index.html': null, '.env': 'VERCEL=1\nVERCEL_ENV=preview', ...files },
      outside({ needsNode24: true }),
    )
    await install(site, packages)
    expect((await site.succeed(build)).output.match(/robots\.txt for production/g)).toHaveLength(1)
    expect(await (await site.serve(start)).robots()).toBe(SHOP_FILE)
    await expectDev(site, vite.dev)
    site.write('robots.config.ts', configOf({ ...UNLISTED, noindex: true }))
    expect(await site.fail(build)).toContain('[noindex-undelivered]')

    // Some servers read this file, and would take it for the platform.
    site.write('.env', null)
    for (const [name, text] of Object.entries(middleware)) site.write(name, text)
    site.write('robots.config.ts', configOf({ ...SHOP, ...UNLISTED, noindex: ['/$', '/thanks'] }))
    for (const placing of ['external', 'noExternal']) {
      const settings = `ssr: { ${placing}: ['robotsmith'] }, server:`
      site.write(
        'vite.config.js',
        files['vite.config.js'].replace('robots()', 'robots({ perRequest: true })').replace('server:', settings),
      )
      expect((await site.succeed(build, PREVIEW)).output.match(/robots\.txt for preview/g)).toHaveLength(1)
      if (prerendered) expect(site.read(`${client}/${prerendered}`)).toMatch(/<meta[^>]+noindex/)
      expect(site.has(`${client}/robots.txt`)).toBe(false)
      expect(await (await site.serve(start)).robots()).toMatch(CLOSED)
      const promoted = await site.serve(start, { ROBOTS_ENV: 'production' })
      expect([await promoted.robots(), (await promoted.get('/')).headers['x-robots-tag']]).toEqual([
        SHOP_FILE,
        'noindex',
      ])
    }
  },
)

test('TanStack Start stops where its pages would come too late for their tags', async () => {
  const { packages, files, build } = THROUGH_VITE['TanStack Start']
  const early = {
    'vite.config.js': files['vite.config.js'].replace(
      'start, react(), robots()',
      'robots({ perRequest: true }), start, react()',
    ),
    'robots.config.ts': configOf({ noindex: '/thanks' }),
  }
  const site = vite.site('', { 'index.html': null, ...files, ...early }, outside({ needsNode24: true }))
  await install(site, packages)
  expect(await site.fail(build)).toContain('Move robots() to the end')
})

test('TanStack Start on Nitro sends a marked page whole', async () => {
  const { packages, files, build } = THROUGH_VITE['TanStack Start']
  const page = '<!doctype html><html><head><title>Old</title></head><body>Old</body></html>'
  const onNitro = {
    'vite.config.js': `import { nitro } from 'nitro/vite'\n${files['vite.config.js']}`.replace(
      'start, react(), robots()',
      'tanstackStart(), nitro(), react(), robots({ perRequest: true })',
    ),
    'robots.config.ts': configOf({ noindex: '/old' }),
    'public/old.html': page,
  }
  const site = vite.site('', { 'index.html': null, ...files, ...onNitro }, outside({ needsNode24: true }))
  await install(site, `${packages} nitro`)
  await site.succeed(build)
  const server = await site.serve('HOST=127.0.0.1 node .output/server/index.mjs')
  expect((await server.get('/old.html')).text).toMatch(/content="noindex".*<\/html>$/)
})
