import { basename } from 'node:path'
import { expect, test } from 'vitest'
import { NEXT_QUIET, next, SHOP_FILE } from './support/frameworks.js'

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
  expect(await site.fail(next.start, { ROBOTS_ENV: 'staging', PORT: '0' })).toMatch(/environment-fixed.*createRoute/s)
})

test('a static export, into its own folder', async () => {
  const site = next.site("output: 'export', distDir: 'site'")
  expect((await site.succeed(next.build)).output).not.toMatch(/will not automatically work/)
  expect(site.read('site/robots.txt')).toBe(SHOP_FILE)
})

test('typegen needs no environment, and writes no file', async () => {
  const site = next.site('', { 'robots.config.ts': null })
  await site.succeed('next typegen', { CI: 'true', TURBO_HASH: 'a1' })
  expect(site.has(next.file)).toBe(false)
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
