// Next's builds are slow, so each one here has many features at once, and serves several tests.
import { basename } from 'node:path'
import { describe, expect, test } from 'vitest'
import { CLOSED, NEXT_QUICK, next, PAGES_ONLY, recipe, SHOP, SHOP_FILE, WEBPACK_QUICK } from './support/frameworks.js'
import { expectRulesToAddUp, HITS, MISSES, marked, OVERLAPPING, PATTERNS } from './support/indexing.js'
import { MEANINGS } from './support/meaning.js'
import { configOf, sharedSite } from './support/site.js'

const STAGING = { ROBOTS_ENV: 'staging' }
const PRODUCTION = { ROBOTS_ENV: 'production' }
const DOTENV = { '.env': 'VERCEL=1\nVERCEL_ENV=development\nROBOTS_ENV=production' }
const OWN_ROUTE = { 'app/robots.txt/route.js': next.route }
const CUSTOM_SERVER = {
  'server.js': `import { createServer } from 'node:http'
    import next from 'next'
    const app = next({ dev: process.env.NODE_ENV !== 'production' })
    await app.prepare()
    createServer(app.getRequestHandler()).listen(process.env.PORT, '127.0.0.1')`,
}

/** A built site, with the build's `output`. */
const built = (settings, files, env) =>
  sharedSite(async (where) => {
    const site = next.site(settings, files, where)
    return { ...site, ...(await site.succeed(next.build, env)) }
  })

const robotsOf = async (site, command, env) => (await site.serve(command, env)).robots()

describe('an image that was built as production', () => {
  const site = built(
    "headers: async () => [{ source: '/docs/:all*', headers: [{ key: 'x-robots-tag', value: 'noarchive' }] }]",
    {
      ...DOTENV,
      ...CUSTOM_SERVER,
      ...recipe('keep-a-page-out-of-google.md', 'app/sitemap.js'),
      'robots.config.ts': configOf({
        ...SHOP,
        sitemap: [],
        noindex: '/thanks',
        environments: { staging: { access: 'noindex' } },
      }),
    },
  )

  test("a .env file is not the platform's word, in the build or on the server", async () => {
    expect((await site()).output).not.toMatch(/warning/i)
    expect(await robotsOf(await site(), next.start)).toBe(SHOP_FILE)
  })

  test('the route is one line that stays in the source', async () => {
    const { output, read } = await site()
    expect(output).toContain('Wrote app/robots.txt/route.js, the route that serves /robots.txt. Commit it.')
    expect(read('app/robots.txt/route.js')).toBe("export { GET, generateStaticParams } from 'robotsmith/next/route'\n")
  })

  test("the user's own X-Robots-Tag stays", async () => {
    const server = await (await site()).serve(next.start)
    expect((await server.get('/docs/old')).headers['x-robots-tag']).toBe('noarchive')
    expect(await marked(server, ['/', '/thanks'])).toEqual(['/thanks'])
  })

  test('the recipe keeps a noindex page out of the sitemap', async () => {
    expect((await site()).read('.next/server/app/sitemap.xml.body').match(/about|thanks/g)).toEqual(['about'])
  })

  test('staging is closed, since its pages lack their noindex', async () => {
    expect(await robotsOf(await site(), next.start, STAGING)).toMatch(CLOSED)
  })

  test('a custom server follows ROBOTS_ENV', async () => {
    const robots = async (env) => robotsOf(await site(), 'node server.js', env)
    expect(await robots({ NODE_ENV: 'production' })).toBe(SHOP_FILE)
    expect(await robots({ NODE_ENV: 'production', ...STAGING })).toMatch(CLOSED)
    expect(await robots({})).toBe(SHOP_FILE)
  })
})

describe('a standalone image that was built as staging', () => {
  const site = built(
    '',
    {
      ...DOTENV,
      'next.config.mjs': `import { withRobots } from 'robotsmith/next'
        export default withRobots(Promise.resolve({ ${NEXT_QUICK}, output: 'standalone',
          rewrites: async () => ({ fallback: [{ source: '/home', destination: '/' }] }),
          redirects: async () => [{ source: '/old', destination: '/', permanent: true }],
          headers: async () => [{ source: '/', headers: [{ key: 'x-mine', value: 'yes' }] }],
          compiler: { runAfterProductionCompile: async () => console.log('my hook ran') } }))`,
    },
    STAGING,
  )

  test("a promised config keeps the user's own hooks", async () => {
    expect((await site()).output).toContain('my hook ran')
    const server = await (await site()).serve(next.start)
    expect((await server.get('/home')).status).toBe(200)
    expect((await server.get('/old')).headers['x-mine']).toBe('yes')
  })

  test("stays closed until the server's own ROBOTS_ENV promotes it", async () => {
    const standalone = `HOSTNAME=127.0.0.1 node .next/standalone/.tmp/${basename((await site()).root)}/server.js`
    for (const start of [next.start, standalone]) {
      expect(await robotsOf(await site(), start)).toMatch(CLOSED)
      expect(await robotsOf(await site(), start, { ROBOTS_ENV: ' Production' })).toBe(SHOP_FILE)
    }
  })
})

describe('a config function, built as a staging site that is noindex', () => {
  const config = "export default () => ({ environments: { staging: { access: 'noindex' } } })"
  const site = built('', { ...CUSTOM_SERVER, 'robots.config.ts': config }, STAGING)

  test('marks its pages', async () => {
    expect(await marked(await (await site()).serve(next.start), ['/'])).toEqual(['/'])
  })

  test('is not served as production', async () => {
    expect(await (await site()).fail(next.start, { ...PRODUCTION, PORT: '0' })).toContain('[environment-fixed]')
    const server = await (await site()).serve('node server.js', { ...PRODUCTION, NODE_ENV: 'production' })
    expect((await server.get('/robots.txt')).status).toBe(503)
    await expect.poll(server.log).toContain('createRoute')
  })
})

describe('a config object that reads its address from a variable, in a site with a folder for locales', () => {
  const forLocales = "export const generateStaticParams = () => [{ locale: 'en' }, { locale: 'fr' }]"
  const files = {
    'robots.config.ts': "export default { site: process.env.SITE_URL, noindex: '/en/brand$', disallow: '/*.png$' }",
    'app/[locale]/brand/page.js': `export default () => <img src="/logo.png" />\n${forLocales}`,
    'app/hidden/page.js': 'export default () => <p>Hidden</p>\nexport const metadata = { robots: { index: false } }',
    'app/sitemap.js':
      "export default () => ['en/brand', 'fr/brand', 'hidden'].map((path) => ({ url: process.env.SITE_URL + '/' + path }))",
  }
  const LIVE = { SITE_URL: SHOP.site }
  const site = built('', files, LIVE)

  test('gets the checks of a static site, once each', async () => {
    const { output } = await site()
    expect(output.match(/(?<=\[)[a-z]+-[a-z-]+(?=\])/g).sort()).toEqual([
      'locale-missed',
      'resource-blocked',
      'sitemap-url-noindex',
      'sitemap-url-noindex',
    ])
    expect(output).toContain('Add "/fr/brand$"')
  })

  test("never lists the build's sitemap for another address", async () => {
    for (const env of [LIVE, {}]) expect(await robotsOf(await site(), next.start, env)).toContain(SHOP.site)
    const server = await (await site()).serve(next.start, { SITE_URL: 'https://other.example' })
    expect((await server.get('/robots.txt')).status).toBe(503)
    await expect.poll(server.log).toMatch(/SITE_URL.*createRoute/s)
  })
})

describe("a platform's own build", () => {
  const site = built(
    '',
    {
      'robots.config.ts': configOf({ ...SHOP, noindex: PATTERNS }),
      'public/b/a.pdf': '',
      'public/_headers': '/b/*\n  X-Robots-Tag: noindex\n',
    },
    { NETLIFY: 'true', CONTEXT: 'production' },
  )

  test('is prerendered, and refuses another ROBOTS_ENV', async () => {
    expect((await site()).read('.next/server/app/robots.txt.body')).toBe(SHOP_FILE)
    expect(await (await site()).fail(next.start, { ...STAGING, PORT: '0' })).toContain('[environment-fixed]')
  })

  test('speaks the language of disallow', async () => {
    expect(await marked(await (await site()).serve(next.start), [...HITS, ...MISSES])).toEqual(HITS)
  })
})

test('two builds at once each get their own file, and rules mean what the table says', async () => {
  const site = next.site('distDir: process.env.DIST', {
    'robots.config.ts': configOf({ ...SHOP, ...MEANINGS.paths.config }),
  })
  await Promise.all([
    site.succeed(next.build, { DIST: '.live' }),
    site.succeed(next.build, { DIST: '.staging', ...STAGING }),
  ])
  const live = await site.serve(next.start, { DIST: '.live' })
  const { noindex, listed } = MEANINGS.paths
  expect(await live.robots()).toBe(SHOP_FILE)
  expect(await marked(live, [...noindex, ...listed])).toEqual(noindex)
  expect(await robotsOf(site, next.start, { DIST: '.staging' })).toMatch(CLOSED)
})

test('a base path with locales, from a CommonJS function, built from another folder', async () => {
  const site = next.site('', {
    ...PAGES_ONLY,
    'next.config.mjs': null,
    'package.json': '{}',
    'robots.config.ts': configOf({ ...SHOP, noindex: ['/shop/a', '/shop/de/b', '/shop/e', '*n/'] }),
    'next.config.js': `const { withRobots } = require('robotsmith/next')
      module.exports = withRobots(() => ({ ${NEXT_QUICK}, basePath: '/shop', i18n: { locales: ['en', 'de'], defaultLocale: 'en' } }))`,
  })
  await site.succeed(`cd .. && next build ${basename(site.root)}`)
  const server = await site.serve(next.start)
  expect(await server.robots()).toBe(SHOP_FILE)
  expect(await marked(server, ['/shop', '/shop/a', '/shop/de/a', '/shop/b', '/shop/de/b'])).toEqual([
    '/shop/a',
    '/shop/de/b',
  ])
  expect(await robotsOf(site, next.dev)).toBe(SHOP_FILE)
  expect(await robotsOf(site, next.start, STAGING)).toMatch(CLOSED)
})

test("each domain of i18n gets the user's own route, and the same noindex", async () => {
  const domains = ['en', 'fr'].map((name) => ({ domain: `${name}.example`, defaultLocale: name }))
  const i18n = { locales: ['en', 'fr', 'de'], defaultLocale: 'en', localeDetection: false, domains }
  const site = next.site(`i18n: ${JSON.stringify(i18n)}`, {
    ...PAGES_ONLY,
    ...OWN_ROUTE,
    'robots.config.ts': `export default ({ host }: { host?: string }) =>
      ({ comment: host, noindex: ['/$', '/account', '/fr/account', '/de/b', '/f'] })`,
  })
  await site.succeed(next.build)
  const server = await site.serve(next.start)
  for (const { domain } of domains) expect(await server.robots({ host: domain })).toContain(`# ${domain}\n`)
  const hits = ['/', '/account', '/fr/account', '/de/b', '/faq']
  for (const host of ['en.example', 'fr.example', 'fr.example:8080', 'other.example'])
    expect(await marked(server, [...hits, '/b', '/de/account'], { host }), host).toEqual(hits)
})

describe("the user's own route with cacheComponents, built as a preview", () => {
  const files = { ...OWN_ROUTE, 'robots.config.ts': configOf({ ...SHOP, ...OVERLAPPING }) }
  const site = built('cacheComponents: true', files, { NETLIFY: 'true', CONTEXT: 'deploy-preview' })

  test('stays closed until it is promoted', async () => {
    expect(await robotsOf(await site(), next.start)).toMatch(CLOSED)
    expect(await robotsOf(await site(), next.start, PRODUCTION)).toBe(SHOP_FILE)
  })

  test('sends rules that add up', async () => {
    await expectRulesToAddUp(await (await site()).serve(next.start))
  })
})

describe("the user's own route with a function for each host, on a platform that tells only the server", () => {
  const config = `export default ({ host }: { host?: string }) => ({
    site: host?.endsWith('shop.example') ? 'https://www.shop.example' : 'https://' + host,
    sitemap: '/s.xml',
    noindex: host === 'odd.example' ? '/b' : '/a',
    environments: { staging: { access: 'noindex' } },
    domains: { '*.shop.example': 'staging', 'www.shop.example': 'production', '*': 'production' },
  })`
  const site = built('', { ...OWN_ROUTE, 'robots.config.ts': config }, { DENO_DEPLOY: 'true' })

  test('each tenant gets its own file', async () => {
    expect((await site()).output).not.toContain('[sitemap-unresolved]')
    const server = await (await site()).serve(next.start)
    for (const host of ['a.example', 'b.example'])
      expect(await server.robots({ host })).toContain(`Sitemap: https://${host}/s.xml`)
  })

  test('only the domain that asks for it is noindex', async () => {
    const server = await (await site()).serve(next.start)
    const hosts = ['old.shop.example', 'www.shop.example', 'shop.example']
    expect(await Promise.all(hosts.map((host) => marked(server, ['/'], { host })))).toEqual([['/'], [], []])
    expect(await server.robots({ host: hosts[0] })).toContain('User-agent: Googlebot\n')
  })

  test('a steady noindex is delivered, and one that the build missed is logged', async () => {
    const server = await (await site()).serve(next.start)
    expect([await marked(server, ['/a']), server.log().includes('noindex-undelivered')]).toEqual([['/a'], false])
    await server.robots({ host: 'odd.example' })
    await expect.poll(server.log).toContain('[noindex-undelivered]')
  })
})

test('webpack exports a strict TypeScript project with its own page extensions, folder and root', async () => {
  const site = next.site('', {
    'app/layout.js': null,
    'app/page.js': null,
    'src/app/layout.page.tsx':
      'export default ({ children }: { children: React.ReactNode }) => <html><body>{children}</body></html>',
    'src/app/page.page.tsx': 'export default () => <p>Shop</p>',
    'tsconfig.json':
      '{ "compilerOptions": { "strict": true, "allowJs": false, "skipLibCheck": true, "target": "es2022" } }',
    'other/robots.config.json': '{ "disallow": "/other" }',
    'next.config.mjs': `import { withRobots } from 'robotsmith/next'
      export default withRobots({ ${NEXT_QUICK}, ${WEBPACK_QUICK},
        output: 'export', distDir: 'site', pageExtensions: ['page.tsx', 'page.ts'] }, { root: 'other' })`,
  })
  expect((await site.succeed('next build --webpack && tsc --noEmit')).output).not.toMatch(/will not automatically work/)
  expect(site.read('site/robots.txt')).toBe('User-agent: *\nDisallow: /other\n')
})

test("a static export with the user's own prerendered route marks its pages", async () => {
  const site = next.site("output: 'export', deploymentId: 'd1'", {
    'robots.config.ts': configOf({ noindex: '/thanks' }),
    'app/thanks/page.js': 'export default () => <p>Thanks</p>',
    'app/robots.txt/route.js': `${next.route}export const dynamic = 'force-static'`,
  })
  await site.succeed(next.build, { GITHUB_REF: 'refs/pull/1/merge' })
  expect(['thanks', 'index'].map((name) => site.read(`out/${name}.html`).includes('noindex" data-robotsmith'))).toEqual(
    [true, false],
  )
  expect(site.read('out/robots.txt')).toContain('Disallow: /\n')
})

test('an export with only pages/ gets its file, and no route', async () => {
  const site = next.site("output: 'export'", {
    ...PAGES_ONLY,
    'pages/[[...all]].js': null,
    'pages/index.js': 'export default () => <p>Shop</p>',
  })
  await site.succeed(next.build)
  expect([site.read('out/robots.txt'), site.has('app'), site.has('src'), site.has('pages/api')]).toEqual([
    SHOP_FILE,
    false,
    false,
    false,
  ])
})
