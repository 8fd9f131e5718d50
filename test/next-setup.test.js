// What withRobots does before Next compiles, and around a build.
import { expect, test } from 'vitest'
import { NEXT_QUICK, next, PAGES_ONLY, SHOP } from './support/frameworks.js'
import { configOf } from './support/site.js'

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

test.each(
  [
    [
      "the user's own X-Robots-Tag, which ours would replace",
      "headers: async () => [{ source: '/docs/:all*', headers: [{ key: 'x-robots-tag', value: 'noarchive' }] }]",
      { 'robots.config.ts': configOf({ noindex: '/docs/old' }) },
      /"\/docs\/:all\*".*\[noindex-undelivered\]/,
    ],
    [
      'an X-Robots-Tag in vercel.json',
      '',
      {
        'robots.config.ts': configOf({ noindex: '/thanks' }),
        'vercel.json':
          '{ "headers": [{ "source": "/(.*)", "headers": [{ "key": "X-Robots-Tag", "value": "noai" }] }] }',
      },
      'vercel.json sets X-Robots-Tag for "/(.*)"',
    ],
    [
      "a noindex under the default locale's prefix",
      "basePath: '/shop', i18n: { locales: ['en', 'de'], defaultLocale: 'en' }",
      { ...PAGES_ONLY, 'robots.config.ts': configOf({ noindex: '/shop/en/' }) },
      '[noindex-undelivered]',
    ],
    [
      "a function's noindex of all production",
      '',
      {
        'robots.config.ts': "export default ({ host }) => ({ noindex: host !== 'shop.example' })",
        'app/robots.txt/route.js': next.route,
      },
      '[noindex-fixed]',
    ],
    [
      'a catch-all rewrite that would take the file',
      "rewrites: async () => ({ beforeFiles: [{ source: '/:all*', destination: '/' }] })",
      {},
      /"\/:all\*".*\[second-owner\]/,
    ],
    [
      'a document on a CDN, with no line in _headers',
      '',
      { 'robots.config.ts': configOf({ ...SHOP, noindex: '/drafts/' }), 'public/drafts/a.pdf': '' },
      /drafts\/a\.pdf.*public\/_headers the line "\/drafts\/\*"/s,
      { NETLIFY: 'true', CONTEXT: 'production' },
    ],
    ["a platform's marker without its other variable", '', {}, '[environment-unclear]', { NETLIFY: 'true' }],
  ].map((row) => [row[0], row.slice(1)]),
)('the build stops for %s', async (_, [settings, files, message, env]) => {
  expect(await next.site(settings, files).fail(next.build, env)).toMatch(message)
})

test("the build stops after a wrong guess of Next's folder", async () => {
  const site = next.site('', {
    'other/robots.config.json': '{}',
    'next.config.mjs': "export { default } from './wrapped.mjs'",
    'wrapped.mjs': `import { withRobots } from 'robotsmith/next'
      export default withRobots({ ${NEXT_QUICK}, output: 'export' }, { root: 'other' })`,
  })
  expect(await site.fail(next.build)).toContain("other for the site's folder")
})

test('without withRobots, the route fails the build and says why', async () => {
  const site = next.site('', {
    'app/robots.txt/route.js': "export { GET, generateStaticParams } from 'robotsmith/next/route'",
    'next.config.mjs': `export default { ${NEXT_QUICK} }`,
  })
  expect(await site.fail(next.build)).toContain("Wrap Next's config in withRobots")
})

test('a version of Next that is too old is named', async () => {
  const site = next.site('', { 'node_modules/next/package.json': '{ "version": "14.2.35" }' })
  expect(await site.fail('node next.config.mjs')).toContain('needs next 15.5.0 or later, and this project has 14.2.35')
})

test('the printed inspector address works behind a locale middleware', async () => {
  const proxy = `export const proxy = ({ url }) => new URL(url).pathname.startsWith('/en') ? undefined : Response.redirect(new URL('/en', url))`
  const server = await next.site('', { 'proxy.js': proxy }).serve(next.dev)
  const [, address] = /inspector: (\S+)/.exec(server.log())
  expect(await (await fetch(address)).text()).toContain('/basket/')
})
