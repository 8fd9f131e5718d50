import { expect, test } from 'vitest'
import { astro, CLOSED, SHOP_FILE } from './support/frameworks.js'
import { cli, configOf } from './support/site.js'

test.each([
  ['sitemap()', {}, 'sitemap-index.xml'],
  ['sitemap()', { sitemap: 'sitemap-index.xml' }, 'sitemap-index.xml'],
  ["sitemap({ filenameBase: 'map' })", {}, 'map-index.xml'],
])("with %s and %j, the sitemap is under Astro's site and base, and robotsmith build keeps it", async (...row) => {
  const [integration, config, name] = row
  const site = astro.site(`site: 'https://docs.example', base: '/v2', integrations: [robots(), ${integration}]`, {
    'robots.config.ts': configOf(config),
  })
  const file = `User-agent: *\nAllow: /\n\nSitemap: https://docs.example/v2/${name}\n`
  expect((await site.succeed(astro.build)).output).toContain('[file-under-base]')
  expect(site.read(astro.file)).toBe(file)
  await site.succeed(`${cli} build --out dist/`)
  expect(site.read(astro.file)).toBe(file)
})

test('a server build answers at the root, even under a base', async () => {
  const site = astro.site(`${astro.serverSettings}, base: '/shop'`)
  expect((await site.succeed(astro.build)).output).not.toContain('[file-under-base]')
  expect(await (await site.serve(astro.server)).robots()).toBe(SHOP_FILE)
})

test("the mode decides, and a .env file is not the host's word", async () => {
  const site = astro.site('', { '.env.production': 'ROBOTS_ENV=production' })
  await site.succeed('astro build --mode staging')
  expect(site.read(astro.file)).toMatch(CLOSED)
  expect((await site.succeed(astro.build, { VERCEL_ENV: 'preview' })).output).toContain('robots.txt for preview')
})

test('an endpoint is a second owner', async () => {
  const site = astro.site('', { 'src/pages/robots.txt.js': "export const GET = () => new Response('')" })
  expect(await site.fail(astro.build)).toMatch(/src\/pages\/robots\.txt\.js also makes.*robotsmith import/s)
})
