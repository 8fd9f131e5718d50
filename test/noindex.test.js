import { describe, expect, test } from 'vitest'
import { astro, CLOSED, NEXT_QUIET, next, PAGE, vite } from './support/frameworks.js'
import { cli, configOf } from './support/site.js'

const TAG = '<meta name="robots" content="noindex" data-robotsmith>'
const HEADER = '  X-Robots-Tag: noindex\n  # Added by robotsmith\n'
const NETLIFY = { NETLIFY: 'true', CONTEXT: 'production' }
const withConfig = (config, files) => ({ 'robots.config.ts': configOf(config), ...files })

async function marked(server, paths, headers) {
  const answers = await Promise.all(paths.map((path) => server.get(path, headers)))
  return paths.filter((_, index) => answers[index].headers['x-robots-tag']?.includes('noindex'))
}

describe('static output', () => {
  test('pages get a tag, wherever their head starts, and their bytes stay', async () => {
    const latin1 = (tag) =>
      Buffer.from(
        `<!-- <head> -->\r\n<!DOCTYPE html>\r\n<HTML lang="a>b">${tag}<title>caf\xe9</title><header>`,
        'latin1',
      )
    const site = vite.site(
      '',
      withConfig(
        { noindex: ['/thanks', '/thanks/é'] },
        { 'public/thanks.html': latin1(''), 'public/thanks/é/index.html': PAGE, 'public/other.html': PAGE },
      ),
    )
    expect((await site.succeed(vite.build)).output).not.toContain('[noindex')
    expect(site.read('dist/thanks.html', null)).toEqual(latin1(TAG))
    expect(
      ['thanks/é/index', 'other', 'index'].map((name) => site.read(`dist/${name}.html`).includes(`<head>${TAG}`)),
    ).toEqual([true, false, false])
    expect(site.read('public/thanks/é/index.html')).toBe(PAGE)
  })

  test('a document needs _headers, and our lines join the block that is there', async () => {
    const site = vite.site('', withConfig({ noindex: ['/$', '/account/', '/*.pdf'] }, { 'public/a b.pdf': '' }))
    expect((await site.fail(vite.build)).match(/\[noindex-undelivered\]/g)).toHaveLength(1)
    site.write('public/_headers', '# mine\r\n/account/*\r\n  X-Frame-Options: DENY\r\n')
    await site.succeed(vite.build)
    expect(site.read('dist/_headers')).toBe(
      `# mine\n/account/*\n${HEADER}  X-Frame-Options: DENY\n/a%20b.pdf\n${HEADER}/\n${HEADER}`.replaceAll(
        '\n',
        '\r\n',
      ),
    )
    expect(site.read('dist/index.html')).not.toContain(TAG)
  })

  test("access: 'noindex' marks every page but Google's verification file", async () => {
    const site = astro.site(
      '',
      withConfig(
        { environments: { staging: { access: 'noindex' } } },
        { 'public/google1.html': 'google-site-verification: google1.html' },
      ),
    )
    await site.succeed(astro.build, { NETLIFY: 'true', CONTEXT: 'branch-deploy', ROBOTS_ENV: 'staging' })
    expect(site.read('dist/index.html').split(TAG)).toHaveLength(2)
    expect([site.read('dist/google1.html'), site.read('dist/_headers')]).toEqual([
      'google-site-verification: google1.html',
      `/*\n${HEADER}# robotsmith made this file\n`,
    ])
  })

  test('a pattern that matches nothing, or is hidden, is reported', async () => {
    const { output } = await astro
      .site('', withConfig({ noindex: '/thnks/', disallow: '/thnks/a' }))
      .succeed(astro.build)
    expect(output).toMatch(/noindex-unmatched.*noindex-hidden/s)
  })

  test("a stray page doesn't stand for an app's routes, or for a server's", async () => {
    const app = vite.site('', withConfig({ noindex: '/account/' }, { 'public/account/help.html': PAGE }))
    await app.succeed(vite.build, NETLIFY)
    expect(app.read('dist/_headers')).toContain(`/account/*\n${HEADER}`)
    const bundle = vite.site(
      "build: { rolldownOptions: { input: 'a.js' } }",
      withConfig({ noindex: true }, { 'a.js': 'alert(1)', 'public/help.html': PAGE }),
    )
    expect(await bundle.fail(vite.build)).toContain('[noindex-undelivered]')
  })

  test("a server's prerendered page gets the script for a query", async () => {
    const files = { 'src/pages/search.astro': `---\nexport const prerender = true\n---\n${PAGE}` }
    const site = astro.site(astro.serverSettings, withConfig({ noindex: ['/?a', '/search?'] }, files))
    expect((await site.succeed(astro.build)).output).toContain("the server's answers by header, 1 route by script")
    expect(site.read('dist/client/search/index.html')).toContain('<script src="/robotsmith-')
  })

  test('a closed build under a base marks its pages', async () => {
    const site = vite.site("base: '/pr-7/'")
    await site.succeed(vite.build, { ROBOTS_ENV: 'preview' })
    expect(site.read('dist/index.html')).toContain(TAG)
  })

  test("Next's export, with a prerendered route", async () => {
    const route = `${next.route}export const dynamic = 'force-static'`
    const site = next.site(
      "output: 'export'",
      withConfig(
        { noindex: '/thanks' },
        { 'app/thanks/page.js': 'export default () => <p>Thanks</p>', 'app/robots.txt/route.js': route },
      ),
    )
    await site.succeed(next.build, { GITHUB_REF: 'refs/pull/1/merge' })
    expect(['thanks', 'index'].map((name) => site.read(`out/${name}.html`).includes(TAG))).toEqual([true, false])
    expect(site.read('out/robots.txt')).toContain('Disallow: /\n')
  })

  test('with no folder, the command prints the file, unless that counts on a noindex', async () => {
    const site = vite.site('', withConfig({ noindex: '/a', environments: { staging: { access: 'noindex' } } }))
    expect(await site.succeed(`${cli} build`)).toMatchObject({
      stdout: 'User-agent: *\nAllow: /\n',
      stderr: expect.stringContaining('--out dist/'),
    })
    expect(await site.fail(`${cli} build --env staging`)).toContain('[noindex-undelivered]')
  })
})

describe('served', () => {
  const noindex = ['/a$', '/b/', '/*.pdf$', '*/feed', '/(x):y+', '/é', '/m*n*o']
  const hits = ['/a', '/b/c', '/d/e.pdf', '/feed', '/d/feeds', '/(x):y+z', '/%C3%A9', '/m1n2n3o4']
  const misses = ['/', '/ab', '/b', '/e.pdfx', '/e-pdf', '/xfeed', '/x', '/mon']

  test.each([
    ['next', () => next.site('', withConfig({ noindex })), next.build, next.start],
    [
      'astro',
      () => astro.site(astro.serverSettings, withConfig({ noindex }, { 'src/pages/[...all].astro': PAGE })),
      astro.build,
      astro.server,
    ],
  ])('%s speaks the language of disallow', async (_, make, build, start) => {
    const site = make()
    await site.succeed(build)
    expect(await marked(await site.serve(start), [...hits, ...misses])).toEqual(hits)
  })

  test('next, under a base path with locales', async () => {
    const site = next.site(
      '',
      withConfig(
        { noindex: ['/shop/a', '/shop/de/b', '/shop/e', '*n/'] },
        {
          'app/layout.js': null,
          'app/page.js': null,
          'pages/[[...all]].js': 'export default () => <p>Shop</p>',
          'next.config.mjs': `import { withRobots } from 'robotsmith/next'
        export default withRobots({ ${NEXT_QUIET}, basePath: '/shop', i18n: { locales: ['en', 'de'], defaultLocale: 'en' } })`,
        },
      ),
    )
    await site.succeed(next.build)
    expect(
      await marked(await site.serve(next.start), ['/shop', '/shop/a', '/shop/de/a', '/shop/b', '/shop/de/b']),
    ).toEqual(['/shop/a', '/shop/de/b'])
    site.write('robots.config.ts', configOf({ noindex: '/shop/en/' }))
    expect(await site.fail(next.build)).toContain('[noindex-undelivered]')
  })

  test("next, on each locale's domain", async () => {
    const domains = ['en', 'fr'].map((name) => ({ domain: `${name}.example`, defaultLocale: name }))
    const i18n = { locales: ['en', 'fr', 'de'], defaultLocale: 'en', localeDetection: false, domains }
    const site = next.site(
      `i18n: ${JSON.stringify(i18n)}`,
      withConfig(
        { noindex: ['/$', '/account', '/fr/account', '/de/b', '/f'] },
        { 'app/layout.js': null, 'app/page.js': null, 'pages/[[...all]].js': 'export default () => <p>Shop</p>' },
      ),
    )
    await site.succeed(next.build)
    const server = await site.serve(next.start)
    const hits = ['/', '/account', '/fr/account', '/de/b', '/faq']
    for (const host of ['en.example', 'fr.example', 'fr.example:8080', 'other.example'])
      expect(await marked(server, [...hits, '/b', '/de/account'], { host }), host).toEqual(hits)
  })
})

describe('one build for several environments', () => {
  const environments = { staging: { access: 'noindex' } }
  const domains = { '*.shop.example': 'staging', 'www.shop.example': 'production', '*': 'production' }
  const route = { 'app/robots.txt/route.js': next.route }

  test.each([
    ['next', (files) => next.site('', { ...files, ...route }), next.build, next.start],
    ['astro', (files) => astro.site(astro.serverSettings, files), astro.build, astro.server],
  ])('%s marks only the domain that asks for it', async (_, make, build, start) => {
    const site = make(withConfig({ environments, domains }))
    await site.succeed(build)
    const server = await site.serve(start)
    const hosts = ['old.shop.example', 'www.shop.example', 'shop.example']
    expect(await Promise.all(hosts.map((host) => marked(server, ['/'], { host })))).toEqual([['/'], [], []])
    expect(await server.robots({ host: hosts[0] })).toContain('User-agent: Googlebot\n')
  })

  test("next: baked rules don't end up on another environment", async () => {
    const site = next.site('', withConfig({ environments }))
    await site.succeed(next.build)
    expect(await (await site.serve(next.start, { ROBOTS_ENV: 'staging' })).robots()).toMatch(CLOSED)
    await site.succeed(next.build, { ROBOTS_ENV: 'staging' })
    expect(await marked(await site.serve(next.start), ['/'])).toEqual(['/'])
    expect(await site.fail(next.start, { ROBOTS_ENV: 'production', PORT: '0' })).toContain('[environment-fixed]')
  })

  test("astro: nor do those of prerendered pages, which can't differ by domain", async () => {
    const site = astro.site("adapter: node({ mode: 'standalone' })", withConfig({ environments }))
    await site.succeed(astro.build, { ROBOTS_ENV: 'staging' })
    expect(site.read('dist/client/index.html')).toContain(TAG)
    expect((await (await site.serve(astro.server, { ROBOTS_ENV: 'production' })).get('/robots.txt')).status).toBe(503)
    site.write('robots.config.ts', configOf({ environments, domains }))
    expect(await site.fail(astro.build)).toContain('[noindex-fixed]')
  })

  test("a function's noindex of all production is never baked in", async () => {
    const files = { 'robots.config.ts': "export default ({ host }) => ({ noindex: host !== 'shop.example' })" }
    const perRequest = "adapter: node({ mode: 'standalone' }), integrations: [robots({ perRequest: true })]"
    expect(await next.site('', { ...files, ...route }).fail(next.build)).toContain('[noindex-fixed]')
    expect(await astro.site(perRequest, files).fail(astro.build)).toContain('[noindex-fixed]')
  })

  test("a function's steady noindex is delivered by Next, and one that the build missed is logged", async () => {
    const config = "export default ({ host }: { host?: string }) => ({ noindex: host === 'odd.example' ? '/b' : '/$' })"
    const site = next.site('', { 'robots.config.ts': config, ...route })
    await site.succeed(next.build)
    const server = await site.serve(next.start)
    expect([await marked(server, ['/']), server.log().includes('noindex-undelivered')]).toEqual([['/'], false])
    await server.robots({ host: 'odd.example' })
    await expect.poll(server.log).toContain('[noindex-undelivered]')
  })

  test("Astro's on-demand pages follow a function", async () => {
    const settings = `${astro.serverSettings}, integrations: [robots({ perRequest: true })]`
    const site = astro.site(settings, {
      'robots.config.ts': "export default ({ host }) => ({ noindex: host !== 'shop.example' })",
    })
    await site.succeed(astro.build, { NETLIFY: 'true', CONTEXT: 'production' })
    const server = await site.serve(astro.server)
    expect([
      await marked(server, ['/']),
      await marked(server, ['/'], { host: 'shop.example' }),
      site.has('dist/client/_headers'),
    ]).toEqual([['/'], [], false])
    site.write('public/prices.pdf', '')
    expect(await site.fail(astro.build)).toContain('[noindex-fixed]')
  })
})
