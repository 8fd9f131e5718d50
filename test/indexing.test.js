import { createNodeMiddleware } from 'robotsmith/node'
import { describe, expect, test } from 'vitest'
import { astro, next, PAGE, recipe, vite } from './support/frameworks.js'
import { expectRulesToAddUp, OVERLAPPING } from './support/indexing.js'
import { cli, configOf, createSite, mockServer, UNLISTED } from './support/site.js'

const ON_VERCEL = { VERCEL: '1', VERCEL_ENV: 'production' }
const files = { 'robots.config.ts': configOf(OVERLAPPING) }
const ALL_PAGES = { ...files, 'src/pages/[...all].astro': PAGE }
const NODE_SERVER = `import { createServer } from 'node:http'
  import { createNodeMiddleware, loadConfig } from 'robotsmith/node'
  const robots = createNodeMiddleware((await loadConfig()).config)
  createServer((request, response) => robots(request, response, () => response.end())).listen(process.env.PORT, '127.0.0.1')`

test.each([
  ['next dev', () => next.site('', files), next.dev],
  ['astro', () => astro.site(astro.serverSettings, ALL_PAGES), `${astro.build} && ${astro.server}`],
  ['astro dev', () => astro.site(astro.serverSettings, ALL_PAGES), astro.dev],
  ['vite dev', () => vite.site('', files), vite.dev],
  ['node:http', () => createSite({ ...files, 'server.js': NODE_SERVER }), 'node server.js'],
])('%s sends rules that add up', async (_, make, command) => {
  await expectRulesToAddUp(await make().serve(command))
})

describe('a static site', () => {
  const build = `${cli} build --out site`
  const siteWith = (config, more) =>
    createSite({
      'robots.config.json': JSON.stringify(config),
      'site/index.html': PAGE,
      'site/forum/old.html': PAGE,
      'site/forum/a.pdf': '',
      ...more,
    })
  const headersIn = (site) => site.read('site/_headers').replace(/^ *#.*\n/gm, '')

  test.each([{ 'wrangler.jsonc': '{}' }, { 'package.json': '{ "devDependencies": { "wrangler": "4" } }' }])(
    "keeps Cloudflare Pages' own noindex beside %j",
    async (sign) => {
      const site = siteWith({ indexing: { paths: '/forum/', nofollow: true } }, sign)
      await site.succeed(build)
      expect(headersIn(site)).toMatch(/^https:.*pages.dev\/\*\n {2}X-Robots-Tag: noindex\n\/forum/)
    },
  )

  test('reads no vercel.json above the repository', async () => {
    const headers = [{ source: '/a.pdf', headers: [{ key: 'X-Robots-Tag', value: 'noindex' }] }]
    const site = createSite({
      'vercel.json': JSON.stringify({ headers }),
      'shop/robots.config.json': '{ "noindex": "/a.pdf$" }',
      'shop/dist/a.pdf': '',
    })
    await site.succeed(`cd shop && ${cli} build --out dist/`)
    expect(await site.fail(`cd shop && git init -q && ${cli} build --out dist/`)).toContain('[noindex-undelivered]')
  })

  test('takes a host in vercel.json that is no regular expression for no host', async () => {
    const entry = {
      source: '/(.*)',
      has: [{ type: 'host', value: '*.vercel.app' }],
      headers: [{ key: 'X-Robots-Tag', value: 'noindex' }],
    }
    const site = siteWith({ mirrors: '*.vercel.app' }, { 'vercel.json': JSON.stringify({ headers: [entry] }) })
    expect(await site.fail(build, ON_VERCEL)).toMatch(
      /"value":"\.\*.*noindex-undelivered|noindex-undelivered.*"value":"\.\*/s,
    )
  })

  test("is refused where Nitro's server has measured its files", async () => {
    const site = siteWith({ noindex: '/forum/old' }, { 'nitro.json': '{ "preset": "node-server" }' })
    expect((await site.run(build)).output).toContain("Nitro's server")
    expect(site.read('site/forum/old.html')).toBe(PAGE)
  })

  test('gets tags, and in _headers only what files and mirrors need', async () => {
    const site = siteWith(OVERLAPPING)
    await site.succeed(build, { CF_PAGES: '1', CF_PAGES_BRANCH: 'main' })
    expect(site.read('site/forum/old.html').match(/name="\w+" content="[^"]*"/g)).toEqual([
      'name="Robots" content="nofollow, max-snippet:50"',
      'name="bingbot" content="noarchive"',
    ])
    expect(headersIn(site).split('\n  X-Robots-Tag: noindex\n')).toEqual([
      '/*.pdf',
      'https://:project.pages.dev/*',
      'https://:version.:project.pages.dev/*',
      '/forum/*\n  X-Robots-Tag: nofollow, max-snippet:50\n/*\n  X-Robots-Tag: max-snippet:200\n',
    ])
  })

  test('on Netlify, a file is listed by its exact path, with all of its rules', async () => {
    const site = siteWith({ noindex: '/*.pdf$', indexing: { paths: '/forum/', unavailable_after: '2030-01-01' } })
    await site.succeed(build, { NETLIFY: 'true', CONTEXT: 'production' })
    expect(headersIn(site)).toBe('/forum/a.pdf\n  X-Robots-Tag: noindex, unavailable_after: 2030-01-01\n')
  })

  test.each([
    ['site/_headers', '/*\n  X-Robots-Tag: noarchive\n'],
    ['netlify.toml', '[[headers]]\nfor = "/*"\n[headers.values]\nX-Robots-Tag = "noarchive"\n'],
  ])("on Netlify, the user's header in %s and ours never replace each other", async (name, text) => {
    const site = siteWith({ noindex: '/*.pdf$' }, { [name]: text })
    expect(await site.fail(build, { NETLIFY: 'true', CONTEXT: 'production' })).toContain(
      `${name.replace('site/', '')} sets X-Robots-Tag for "/*"`,
    )
    await site.succeed(build, { CF_PAGES: '1', CF_PAGES_BRANCH: 'main' })
  })

  test("on Vercel, a mirror's document needs the rule that the error gives", async () => {
    const site = siteWith({ site: 'https://a.example', mirrors: '*.vercel.app' })
    const [, rule] = /vercel\.json: (\{.*?\}\]\})\. /.exec(await site.fail(build))
    site.write('vercel.json', `{ "headers": [${rule}] }`)
    await site.succeed(build, ON_VERCEL)
    expect(await site.fail(build, { NETLIFY: 'true', CONTEXT: 'production' })).toContain('_redirects')
    // On Vercel this source misses the home page.
    site.write('vercel.json', `{ "headers": [${rule.replace('/(.*)', '/:path*')}] }`)
    expect(await site.fail(build, ON_VERCEL)).toContain(rule)
  })

  test('on Vercel, a document needs the rule that the error gives, and no later one may replace it', async () => {
    const site = siteWith({ noindex: '/*.pdf$' })
    const [, rule] = /vercel\.json: (\{.*?\}\]\})\. /.exec(await site.fail(build, ON_VERCEL))
    expect(JSON.parse(rule)).toEqual({ source: '/(.*).pdf', headers: [{ key: 'X-Robots-Tag', value: 'noindex' }] })
    const other = '{ "source": "/(.*)", "headers": [{ "key": "x-robots-tag", "value": "noarchive" }] }'
    site.write('vercel.json', `{ "headers": [${other}, ${rule}] }`)
    await site.succeed(build, ON_VERCEL)
    site.write('vercel.json', `{ "headers": [${rule}, ${other}] }`)
    expect(await site.fail(build, ON_VERCEL)).toContain('noindex-undelivered')
  })

  test('the error names the config that Vercel reads, and vercel.toml is checked', async () => {
    const site = siteWith({ noindex: '/*.pdf$' }, { 'vercel.ts': '' })
    expect(await site.fail(build, ON_VERCEL)).toMatch(/^(?!.*vercel\.json).*list of vercel\.ts/s)
    site.write('vercel.ts', null)
    site.write(
      'vercel.toml',
      '[[headers]]\nsource = "/(.*).pdf"\nheaders = [{ key = "X-Robots-Tag", value = "noindex" }]',
    )
    await site.succeed(build, ON_VERCEL)
  })

  test.each([{ RENDER: 'true' }, { AWS_APP_ID: 'a', AWS_BRANCH: 'main' }])(
    'a leftover _headers carries nothing with %j',
    async (env) => {
      const site = siteWith({ noindex: '/*.pdf$' }, { 'site/_headers': '' })
      expect(await site.fail(build, env)).toContain('noindex-undelivered')
    },
  )

  test.each([{ ...UNLISTED, noindex: true }, { environments: { preview: { noindex: '/*.pdf$' } } }])(
    'vercel.json is not advised for %j, which could reach production that way',
    async (config) => {
      const output = await siteWith(config).fail(build, { VERCEL: '1', VERCEL_ENV: 'preview' })
      expect(output).toContain('noindex-undelivered')
      expect(output).not.toContain('vercel.json')
    },
  )

  test("on Cloudflare, the user's _headers can't take our header off again", async () => {
    const onCloudflare = { CF_PAGES: '1', CF_PAGES_BRANCH: 'main' }
    const [ours, detaching] = ['/*.pdf\n  Other: 1\n', '/forum/*\r\n  ! x-robots-tag\r\n']
    const site = siteWith({ noindex: '/*.pdf$' }, { 'site/_headers': ours + detaching })
    expect(await site.fail(build, onCloudflare)).toContain('"! X-Robots-Tag" under "/forum/*"')
  })
})

test("the recipe keeps a noindex page out of Astro's sitemap", async () => {
  const site = astro.site('', {
    ...recipe('keep-a-page-out-of-google.md', 'astro.config.mjs'),
    'robots.config.ts': configOf({ site: 'https://shop.example', noindex: '/thanks' }),
    'src/pages/thanks.astro': PAGE,
    'src/pages/about.astro': PAGE,
  })
  await site.succeed(astro.build)
  expect(site.read('dist/sitemap-0.xml').match(/about|thanks/g)).toEqual(['about'])
})

test("the Node middleware keeps a redirect's headers, and each of the site's rules for its own crawlers", async () => {
  const robots = createNodeMiddleware({ indexing: { noarchive: true } }, { env: {} })
  const origin = await mockServer((request, response) =>
    robots(request, response, () =>
      response.writeHead(302, undefined, { location: '/a', 'x-robots-tag': ['googlebot: nosnippet', 'noindex'] }).end(),
    ),
  )
  const { headers } = await fetch(origin, { redirect: 'manual' })
  expect([headers.get('location'), headers.get('x-robots-tag')]).toEqual([
    '/a',
    'noarchive, noindex, googlebot: nosnippet',
  ])
})
