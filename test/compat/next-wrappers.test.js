import { expect, test } from 'vitest'
import {
  CLOSED,
  NEXT_QUICK,
  next,
  PAGES_ONLY,
  SHOP,
  SHOP_FILE,
  stockNext,
  WEBPACK_QUICK,
} from '../support/frameworks.js'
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

test("webpack's separate compile step tells the Pages Router, inside a wrapper that copies and has a rule for /api/", async () => {
  const site = next.site('', {
    ...PAGES_ONLY,
    'next.config.mjs': `import { withRobots } from 'robotsmith/next'
      const inner = withRobots({ ${NEXT_QUICK}, ${WEBPACK_QUICK},
        rewrites: async () => ({ beforeFiles: [{ source: '/api/:path*', destination: '/' }] }) })
      export default { ...inner, compiler: JSON.parse(JSON.stringify({ ...inner.compiler })) }`,
  })
  const { output } = await site.succeed('next build --webpack --experimental-build-mode compile')
  expect([output, output]).toEqual([
    expect.stringContaining('for production'),
    expect.not.stringMatching(/<w>|warning/i),
  ])
  expect(await (await site.serve(next.start)).robots()).toBe(SHOP_FILE)
})

test.each([
  ['rewrites: async () => []', 'rewrites()'],
  ['transpilePackages: []', 'transpilePackages'],
  ['compiler: {}', 'compiler.defineServer'],
])('a wrapper with %s would break the Pages Router, and stops the build', async (setting, name) => {
  const site = next.site('', {
    ...PAGES_ONLY,
    'next.config.mjs': `import { withRobots } from 'robotsmith/next'
      export default { ...withRobots({ ${NEXT_QUICK} }), ${setting} }`,
  })
  expect(await site.fail(next.build)).toContain(`has replaced the ${name} that withRobots adds`)
})
