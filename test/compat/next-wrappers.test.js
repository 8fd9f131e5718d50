import { expect, test } from 'vitest'
import { CLOSED, PAGES_ONLY, SHOP, SHOP_FILE, stockNext } from '../support/frameworks.js'
import { configOf } from '../support/site.js'
import { install, outside, PACKAGES } from './install.js'

const nextConfig = (wrapped) => `import { withSentryConfig } from '@sentry/nextjs/config'
  import createNextIntlPlugin from 'next-intl/plugin'
  import { withRobots } from 'robotsmith/next'
  const withIntl = createNextIntlPlugin()
  const withSentry = (config) => withSentryConfig(config, { telemetry: false, silent: true, sourcemaps: { disable: true } })
  export default ${wrapped}`

test.each([
  ['App', 'withSentry(withIntl(withRobots({})))', {}],
  ['App', 'withRobots(withIntl(withSentry({})))', {}],
  ['Pages', 'withSentry(withRobots(withIntl({})))', PAGES_ONLY],
])('the %s Router with %s', async (_, wrapped, files) => {
  const site = stockNext.site(
    '',
    {
      ...files,
      'i18n/request.js': "export default () => ({ locale: 'en' })",
      'next.config.mjs': nextConfig(wrapped),
      'robots.config.ts': configOf({ ...SHOP, noindex: '/thanks' }),
    },
    outside({ needsNode24: true }),
  )
  await install(site, `${PACKAGES.next} @sentry/nextjs next-intl`)
  await site.succeed(stockNext.build, { ROBOTS_ENV: 'staging' })
  expect(await (await site.serve(stockNext.start)).robots()).toMatch(CLOSED)
  const live = await site.serve(stockNext.start, { ROBOTS_ENV: 'production' })
  expect([await live.robots(), (await live.get('/thanks')).headers['x-robots-tag']]).toEqual([SHOP_FILE, 'noindex'])
})
