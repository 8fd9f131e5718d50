import { expect, test } from 'vitest'
import { CLOSED, SHOP, SHOP_FILE, stockNext } from '../support/frameworks.js'
import { configOf } from '../support/site.js'
import { install, outside, PACKAGES } from './install.js'

const nextConfig = (config) => `import { withRobots } from 'robotsmith/next'
  export default withRobots(${JSON.stringify(config)})`

test("Next 15 with only pages/, then with i18n, and then with the user's own route", async () => {
  const files = {
    'app/layout.js': null,
    'app/page.js': null,
    'pages/[[...all]].js': 'export default () => <p>Shop</p>',
    'next.config.mjs': nextConfig({}),
  }
  const site = stockNext.site('', files, outside())
  await install(site, PACKAGES.next.replace('next@16', 'next@15'))
  await site.succeed(stockNext.build)
  expect(await (await site.serve(stockNext.start)).robots()).toBe(SHOP_FILE)
  expect(await (await site.serve(stockNext.start, { ROBOTS_ENV: 'staging' })).robots()).toMatch(CLOSED)

  const domains = ['en', 'fr'].map((name) => ({ domain: `${name}.example`, defaultLocale: name }))
  site.write('next.config.mjs', nextConfig({ i18n: { locales: ['en', 'fr'], defaultLocale: 'en', domains } }))
  site.write('robots.config.ts', configOf({ ...SHOP, noindex: '/thanks' }))
  await site.succeed(stockNext.build)
  const server = await site.serve(stockNext.start)
  for (const { domain: host } of domains) {
    expect(await server.robots({ host })).toBe(SHOP_FILE)
    const tagOf = async (path) => (await server.get(path, { host })).headers['x-robots-tag']
    expect([await tagOf('/thanks'), await tagOf('/about')]).toEqual(['noindex', undefined])
  }

  site.write('app/robots.txt/route.js', stockNext.route)
  site.write('robots.config.ts', 'export default ({ host }: { host?: string }) => ({ comment: host })')
  await site.succeed(stockNext.build)
  const own = await site.serve(stockNext.start)
  for (const { domain: host } of domains) expect(await own.robots({ host })).toContain(`# ${host}\n`)
})
