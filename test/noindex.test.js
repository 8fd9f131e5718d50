import { describe, expect, test } from 'vitest'
import { astro, PAGE, vite } from './support/frameworks.js'
import { HITS, MISSES, marked, PATTERNS } from './support/indexing.js'
import { cli, configOf, UNLISTED } from './support/site.js'

const TAG = '<meta name="Robots" content="noindex" data-robotsmith>'
const HEADER = '  X-Robots-Tag: noindex\n  # Added by robotsmith\n'
const NETLIFY = { NETLIFY: 'true', CONTEXT: 'production' }
const withConfig = (config, files) => ({ 'robots.config.ts': configOf(config), ...files })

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
    const site = vite.site(
      '',
      withConfig({ ...UNLISTED, noindex: ['/$', '/account/', '/*.pdf'] }, { 'public/a b.pdf': '' }),
    )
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
      withConfig({ ...UNLISTED, noindex: true }, { 'a.js': 'alert(1)', 'public/help.html': PAGE }),
    )
    expect(await bundle.fail(vite.build)).toContain('[noindex-undelivered]')
  })

  test("a server's prerendered page gets the script for a query", async () => {
    const files = { 'src/pages/search.astro': `---\nexport const prerender = true\n---\n${PAGE}` }
    const site = astro.site(astro.serverSettings, withConfig({ noindex: ['/?a', '/search?'] }, files))
    expect((await site.succeed(astro.build)).output).toContain("the server's responses by header, 1 route by script")
    expect(site.read('dist/client/search/index.html')).toContain('<script src="/robotsmith-')
  })

  test('a closed build under a base marks its pages', async () => {
    const site = vite.site("base: '/pr-7/'")
    await site.succeed(vite.build, { ROBOTS_ENV: 'preview' })
    expect(site.read('dist/index.html')).toContain(TAG)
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

test("Astro's server speaks the language of disallow", async () => {
  const site = astro.site(astro.serverSettings, withConfig({ noindex: PATTERNS }, { 'src/pages/[...all].astro': PAGE }))
  await site.succeed(astro.build)
  expect(await marked(await site.serve(astro.server), [...HITS, ...MISSES])).toEqual(HITS)
})

describe('one build for several environments', () => {
  const environments = { staging: { access: 'noindex' } }
  const domains = { '*.shop.example': 'staging', 'www.shop.example': 'production', '*': 'production' }

  test('astro marks only the domain that asks for it', async () => {
    const site = astro.site(astro.serverSettings, withConfig({ environments, domains }))
    await site.succeed(astro.build)
    const server = await site.serve(astro.server)
    const hosts = ['old.shop.example', 'www.shop.example', 'shop.example']
    expect(await Promise.all(hosts.map((host) => marked(server, ['/'], { host })))).toEqual([['/'], [], []])
    expect(await server.robots({ host: hosts[0] })).toContain('User-agent: Googlebot\n')
  })

  test("astro: the rules of prerendered pages don't end up on another environment, and can't differ by domain", async () => {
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
    expect(await astro.site(perRequest, files).fail(astro.build)).toContain('[noindex-fixed]')
  })

  test('a noindex of every environment reaches the static JSON that Cloudflare serves ahead of the server', async () => {
    const config = { ...UNLISTED, noindex: true, domains: { 'shop.example': 'production', '*': 'staging' } }
    const site = astro.site(astro.serverSettings, { 'robots.config.ts': configOf(config), 'public/prices.json': '[]' })
    await site.succeed(astro.build, { WORKERS_CI: '1', WORKERS_CI_BRANCH: 'main' })
    expect(site.read('dist/client/_headers')).toMatch(/^\/\*\n {2}X-Robots-Tag: noindex/)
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
