import { basename } from 'node:path'
import { expect, test } from 'vitest'
import { CLOSED, NEXT_QUIET, next, SHOP, SHOP_FILE } from './support/frameworks.js'
import { configOf } from './support/site.js'

test("webpack, standalone output, a promised config, and the user's own hooks", async () => {
  const site = next.site('', {
    'next.config.mjs': `import { withRobots } from 'robotsmith/next'
      export default withRobots(Promise.resolve({ ${NEXT_QUIET}, output: 'standalone',
        rewrites: async () => ({ fallback: [{ source: '/home', destination: '/' }] }),
        redirects: async () => [{ source: '/old', destination: '/', permanent: true }],
        headers: async () => [{ source: '/', headers: [{ key: 'x-mine', value: 'yes' }] }],
        compiler: { runAfterProductionCompile: async () => console.log('my hook ran') } }))`,
  })
  expect((await site.succeed('next build --webpack')).output).toContain('my hook ran')
  const folder = `.next/standalone/.tmp/${basename(site.root)}`
  await site.succeed(`cp -r .next/static ${folder}/.next/`)
  const server = await site.serve(`HOSTNAME=127.0.0.1 node ${folder}/server.js`)
  expect(await server.robots()).toBe(SHOP_FILE)
  expect((await server.get('/home')).status).toBe(200)
  expect((await server.get('/old')).headers['x-mine']).toBe('yes')
})

test('a base path with locales, from a CommonJS function, built from another folder', async () => {
  const site = next.site('', {
    'next.config.mjs': null,
    'package.json': '{}',
    'app/layout.js': null,
    'app/page.js': null,
    'pages/index.js': 'export default () => <p>Shop</p>',
    'next.config.js': `const { withRobots } = require('robotsmith/next')
      module.exports = withRobots(() => ({ ${NEXT_QUIET}, basePath: '/basket', i18n: { locales: ['en', 'de'], defaultLocale: 'en' } }))`,
  })
  await site.succeed(`cd .. && next build ${basename(site.root)}`)
  expect(await (await site.serve(next.start)).robots()).toBe(SHOP_FILE)
  expect(await (await site.serve(next.dev)).robots()).toBe(SHOP_FILE)
  expect(await (await site.serve(next.start, { ROBOTS_ENV: 'staging' })).robots()).toMatch(CLOSED)
})

test('a static export, into its own folder', async () => {
  const site = next.site("output: 'export', distDir: 'site'")
  expect((await site.succeed(next.build)).output).not.toMatch(/will not automatically work/)
  expect(site.read('site/robots.txt')).toBe(SHOP_FILE)
})

test("the root option moves only our config, and a wrong guess of Next's folder stops the build", async () => {
  const config = `import { withRobots } from 'robotsmith/next'
    export default withRobots({ ${NEXT_QUIET}, output: 'export' }, { root: 'other' })`
  const site = next.site('', { 'other/robots.config.json': '{ "disallow": "/other" }', 'next.config.mjs': config })
  await site.succeed(next.build)
  expect(site.read('out/robots.txt')).toContain('Disallow: /other\n')
  site.write('wrapped.mjs', config)
  site.write('next.config.mjs', "export { default } from './wrapped.mjs'")
  expect(await site.fail(next.build)).toContain("other for the site's folder")
})

test('typegen needs no environment, and writes no file', async () => {
  const site = next.site('', { 'robots.config.ts': null })
  await site.succeed('next typegen', { CI: 'true', TURBO_HASH: 'a1' })
  expect(site.has('app/robots.txt')).toBe(false)
})

test.each([
  ['app/robots.js', 'export default () => ({})', /app\/robots\.js also makes/],
  ['app/robots.txt', '', /robotsmith import app\/robots\.txt/],
  ['app/(seo)/robots.txt/route.js', 'export const GET = () => new Response()', /route\.js also makes/],
  ['pages/robots.txt.js', 'export default () => null', /pages\/robots\.txt\.js also makes/],
  [
    'next-sitemap.config.cjs',
    "module.exports = { siteUrl: 'https://a.example', generateRobotsTxt: true }",
    /generateRobotsTxt: false/,
  ],
])('%s is a second owner', async (name, content, advice) => {
  expect(await next.site('', { [name]: content }).fail(next.build)).toMatch(advice)
})

const PAGES_ONLY = { 'app/layout.js': null, 'app/page.js': null, 'pages/index.js': 'export default () => <p>Shop</p>' }
const treeOf = async (site) =>
  (await site.succeed('find . -path ./.next -prune -o -path ./cache -prune -o -print | sort')).stdout

test.each([
  ['app', {}],
  ['pages', PAGES_ONLY],
])('the %s folder is as it was after a good build, a failed one and a killed one', async (_, files) => {
  const kill = "compiler: { runAfterProductionCompile: () => process.env.KILL && process.kill(process.pid, 'SIGKILL') }"
  const site = next.site(kill, { ...files, 'robots.config.ts': null, 'robots.config.json': '{}' })
  const before = await treeOf(site)
  await site.fail(next.build, { KILL: '1' })
  expect(await treeOf(site)).not.toBe(before)
  expect((await site.succeed('git init -q && git status --short -uall app pages && rm -rf .git')).stdout).not.toMatch(
    /(robots\.txt|api\/robotsmith)\//,
  )
  await site.succeed(next.build)
  expect(await treeOf(site)).toBe(before)
  site.write(files['pages/index.js'] ? 'pages/index.js' : 'app/page.js', 'export default {{')
  await site.fail(next.build)
  expect(await treeOf(site)).toBe(before)
})

test('a strict TypeScript project with its own page extensions builds with webpack, and type-checks afterwards', async () => {
  const site = next.site("pageExtensions: ['page.tsx']", {
    'app/layout.js': null,
    'app/page.js': null,
    'src/app/layout.page.tsx':
      'export default ({ children }: { children: React.ReactNode }) => <html><body>{children}</body></html>',
    'src/app/page.page.tsx': 'export default () => <p>Shop</p>',
    'tsconfig.json': '{ "compilerOptions": { "strict": true, "allowJs": false, "target": "es2022" } }',
  })
  await site.succeed('next build --webpack && tsc --noEmit')
  expect(await (await site.serve(next.start)).robots()).toBe(SHOP_FILE)
})

test('a custom server follows ROBOTS_ENV', async () => {
  const server = `import { createServer } from 'node:http'
    import next from 'next'
    const app = next({ dev: process.env.NODE_ENV !== 'production' })
    await app.prepare()
    createServer(app.getRequestHandler()).listen(process.env.PORT, '127.0.0.1')`
  const site = next.site('', { 'server.js': server })
  await site.succeed(next.build)
  const robots = async (env) => (await site.serve('node server.js', env)).robots()
  expect(await robots({ NODE_ENV: 'production' })).toBe(SHOP_FILE)
  expect(await robots({ NODE_ENV: 'production', ROBOTS_ENV: 'staging' })).toMatch(CLOSED)
  expect([await robots({}), site.has('app/robots.txt')]).toEqual([SHOP_FILE, false])
})

test("a platform's own build is prerendered, and refuses another ROBOTS_ENV", async () => {
  const site = next.site()
  await site.succeed(next.build, { VERCEL_ENV: 'production' })
  expect(site.read('.next/server/app/robots.txt.body')).toBe(SHOP_FILE)
  expect(await site.fail(next.start, { ROBOTS_ENV: 'staging', PORT: '0' })).toContain('[environment-fixed]')
})

test("the user's own route answers on each domain of i18n", async () => {
  const domains = ['en', 'de'].map((name) => ({ domain: `${name}.example`, defaultLocale: name }))
  const site = next.site(`i18n: ${JSON.stringify({ locales: ['en', 'de'], defaultLocale: 'en', domains })}`, {
    'pages/about.js': PAGES_ONLY['pages/index.js'],
    'app/robots.txt/route.js': next.route,
    'robots.config.ts': 'export default ({ host }: { host?: string }) => ({ comment: host })',
  })
  await site.succeed(next.build)
  const server = await site.serve(next.start)
  for (const { domain } of domains) expect(await server.robots({ host: domain })).toContain(`# ${domain}\n`)
})

test("the user's own X-Robots-Tag is never replaced", async () => {
  const headers =
    "headers: async () => [{ source: '/docs/:all*', headers: [{ key: 'x-robots-tag', value: 'noarchive' }] }]"
  const site = next.site(headers, { 'robots.config.ts': configOf({ noindex: '/docs/old' }) })
  expect(await site.fail(next.build)).toMatch(/"\/docs\/:all\*".*\[noindex-undelivered\]/)
  site.write('robots.config.ts', configOf({ noindex: '/thanks' }))
  await site.succeed(next.build)
  expect((await (await site.serve(next.start)).get('/docs/old')).headers['x-robots-tag']).toBe('noarchive')
  site.write(
    'vercel.json',
    '{ "headers": [{ "source": "/(.*)", "headers": [{ "key": "X-Robots-Tag", "value": "noai" }] }] }',
  )
  expect(await site.fail(next.build)).toContain('vercel.json sets X-Robots-Tag for "/(.*)"')
})

test('a document on a CDN needs its line in _headers', async () => {
  const site = next.site('', {
    'robots.config.ts': configOf({ ...SHOP, noindex: '/drafts/' }),
    'public/drafts/a.pdf': '',
  })
  const netlify = { NETLIFY: 'true', CONTEXT: 'production' }
  expect(await site.fail(next.build, netlify)).toMatch(/drafts\/a\.pdf.*public\/_headers the line "\/drafts\/\*"/s)
  site.write('public/_headers', '/drafts/*\n  X-Robots-Tag: noindex\n')
  await site.succeed(next.build, netlify)
})

test('a catch-all rewrite that would take the file is a second owner', async () => {
  const rewrites = "rewrites: async () => ({ beforeFiles: [{ source: '/:all*', destination: '/' }] })"
  expect(await next.site(rewrites).fail(next.build)).toMatch(/"\/:all\*".*\[second-owner\]/)
})

test('the printed inspector address works behind a locale middleware', async () => {
  const proxy = `export const proxy = ({ url }) => new URL(url).pathname.startsWith('/en') ? undefined : Response.redirect(new URL('/en', url))`
  const server = await next.site('', { 'proxy.js': proxy }).serve(next.dev)
  const [, address] = /inspector: (\S+)/.exec(server.log())
  expect(await (await fetch(address)).text()).toContain('/basket/')
})

test("a .env file is not the platform's word, in the build or on the server", async () => {
  const site = next.site("output: 'standalone'", { '.env': 'VERCEL=1\nVERCEL_ENV=development\nROBOTS_ENV=production' })
  expect((await site.succeed(next.build)).output).not.toMatch(/warning/i)
  expect(await (await site.serve(next.start)).robots()).toBe(SHOP_FILE)

  await site.succeed(next.build, { ROBOTS_ENV: 'staging' })
  const standalone = `HOSTNAME=127.0.0.1 node .next/standalone/.tmp/${basename(site.root)}/server.js`
  for (const start of [next.start, standalone]) {
    expect(await (await site.serve(start)).robots()).toMatch(CLOSED)
    expect(await (await site.serve(start, { ROBOTS_ENV: 'production' })).robots()).toBe(SHOP_FILE)
  }
})
