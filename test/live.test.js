import { setTimeout as sleep } from 'node:timers/promises'
import { gzipSync } from 'node:zlib'
import { generate } from 'robotsmith'
import { expect, test } from 'vitest'
import { scriptFor } from '../packages/kit/src/channels/script.js'
import { auditServer } from '../packages/kit/src/checks/sources/crawl.js'
import { checkServer } from '../packages/kit/src/checks/sources/spot-check.js'
import { next, PAGE } from './support/frameworks.js'
import { cli, configOf, createSite, mockServer } from './support/site.js'

const ORIGIN = 'https://shop.example'
const OPEN = 'User-agent: *\nAllow: /\n'
const NOINDEX = { 'x-robots-tag': 'noindex' }
const TAG = '<meta name="robots" content="noindex">'
const urlset = (...paths) =>
  `<urlset>${paths.map((path) => `<url><loc>${ORIGIN}${path}</loc></url>`).join('')}</urlset>`
const links = (...urls) => urls.map((url) => `<a href="${url}">a</a>`).join('')
const redirect = (location) => ['', { location }, 302]

/** Serves `{ path: body }` or `{ path: [body, headers, status] }`. `$self` in a body is the server's origin. */
async function serve(routes) {
  const seen = { paths: [], agents: new Set(), mostAtOnce: 0 }
  let atOnce = 0
  const origin = await mockServer(async ({ url, headers: { 'user-agent': agent } }, response) => {
    seen.paths.push(url)
    seen.agents.add(agent)
    seen.mostAtOnce = Math.max(seen.mostAtOnce, ++atOnce)
    await sleep(5)
    atOnce--
    const [body, headers, status = 200] = [routes[url] ?? ['', {}, 404]].flat()
    response.writeHead(status, { 'content-type': url.endsWith('.txt') ? 'text/plain' : 'text/html', ...headers })
    response.end(typeof body === 'string' ? body.replaceAll('$self', origin) : body)
  })
  return { origin, seen }
}

async function run(command, origin, options = '', config = {}) {
  const site = createSite({ 'robots.config.ts': configOf(config) })
  const { stdout, status } = await site.run(`${cli} ${command} ${origin} ${options} --json`)
  const all = JSON.parse(stdout)
  return { status, all, found: inShort(all, origin) }
}

async function audit(url, site) {
  const options = { agent: 'Googlebot', site: site && new URL(site), maxPages: 500, onProgress() {} }
  return inShort((await auditServer(new URL(url), options)).diagnostics, new URL(url).origin)
}

// Lint objects to a sitemap on loopback.
const inShort = (diagnostics, origin) =>
  diagnostics
    .filter(({ code }) => code !== 'sitemap-invalid')
    .map(({ code, url = '' }) => `${code} ${url.replace(ORIGIN, '').replace(origin, '')}`.trim())

test('audit follows sitemaps, links and redirects, and asks for no more than it needs', async () => {
  const { origin, seen } = await serve({
    '/robots.txt': `User-agent: *\nDisallow: /x/\nSitemap: ${ORIGIN}/s\nSitemap: ${ORIGIN}/gone.xml`,
    '/s': [gzipSync(urlset('/', '/x/listed', '/a.pdf', '/bing'))],
    '/': links('/old#top', '/x/cart?a=1', '/x/cart?a=2', '/broken', '/missing', 'mailto:a@shop.example'),
    '/old': redirect(`${ORIGIN}/new/`),
    '/new/': `<script src="../x/a.js"></script><meta property="og:image" content="${ORIGIN}/x/og?id=1">`,
    '/a.pdf': ['%PDF', { 'content-type': 'application/pdf', 'x-robots-tag': 'none' }],
    '/bing': [PAGE, { 'x-robots-tag': 'bingbot: noindex' }],
    '/x/cart?a=1': TAG + links('/x/deeper'),
    '/x/listed': redirect('/x/listed/'),
    '/x/listed/': [PAGE, NOINDEX],
    '/broken': ['', {}, 500],
  })
  expect((await run('audit', origin, `--site ${ORIGIN}`)).found.sort()).toEqual([
    'card-image-blocked /x/og?id=1',
    'file-unreadable /broken',
    'noindex-hidden /x/cart?a=1',
    'noindex-hidden /x/listed/',
    'resource-blocked /x/a.js',
    'sitemap-missing /gone.xml',
    'sitemap-url-blocked /x/listed',
    'sitemap-url-noindex /a.pdf',
  ])
  expect(seen.paths.filter((path) => path.startsWith('/x/')).sort()).toEqual(['/x/cart?a=1', '/x/listed', '/x/listed/'])
  expect(new Set(seen.paths).size).toBe(seen.paths.length)
  expect([...seen.agents]).toEqual(['robotsmith'])
})

test('a listed URL that redirects to a noindex page is reported', async () => {
  const { origin } = await serve({
    '/robots.txt': `${OPEN}Sitemap: ${ORIGIN}/s.xml`,
    '/s.xml': urlset('/a'),
    '/': PAGE,
    '/a': redirect('/a/'),
    '/a/': TAG,
  })
  expect(await audit(origin, ORIGIN)).toEqual(['sitemap-url-noindex /a/'])
})

test('neither command leaves the origin', async () => {
  const other = await serve({})
  const { origin } = await serve({
    '/robots.txt': `${OPEN}Sitemap: ${other.origin}/s.xml\nSitemap: $self/moved.xml`,
    '/moved.xml': redirect(`${other.origin}/s.xml`),
    '/': redirect(other.origin),
    '/start': links(other.origin, '/', `$self/${other.origin.slice('http:/'.length)}/a`, 'blob:$self/a'),
  })
  expect((await run('check', origin)).found).toEqual(['sitemap-elsewhere /moved.xml', 'site-redirects /'])
  const elsewhere = [`sitemap-elsewhere ${other.origin}/s.xml`, expect.stringMatching(/^sitemap-elsewhere .*moved/)]
  expect(await audit(origin)).toEqual([...elsewhere, 'site-redirects /', 'file-unreadable /'])
  expect(await audit(`${origin}/start`)).toEqual(elsewhere)
  expect(other.seen.paths).toEqual([])
})

test('audit asks for four pages at a time, and says so when it stops at the limit', async () => {
  const paths = Array.from({ length: 19 }, (_, n) => `/${n}`)
  const routes = { '/robots.txt': OPEN, '/': links(...paths), ...Object.fromEntries(paths.map((path) => [path, PAGE])) }
  const { origin, seen } = await serve(routes)
  expect(await run('audit', origin, '--max-pages 10 --strict')).toMatchObject({ status: 0, found: ['limit-reached /'] })
  expect(seen.paths).toHaveLength(11)
  expect((await run('audit', origin, '--max-pages 20')).found).toEqual([])
  expect(seen.mostAtOnce).toBeLessThanOrEqual(4)
  for (const args of [`${origin} --max-pages 0`, `${origin} --max-pages many`, '. --max-pages 5'])
    expect(await createSite({}).run(`${cli} audit ${args}`)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('--max-pages'),
    })
})

test('a blocked page that the limit leaves unread is still in the table', async () => {
  const { origin, seen } = await serve({
    '/robots.txt': 'User-agent: *\nDisallow: /x',
    '/': links('/x', '/a'),
    '/a': PAGE,
  })
  const { stdout } = await createSite({}).succeed(`${cli} audit ${origin} --max-pages 2`)
  expect(stdout).toMatch(/limit of 2 pages.*Disallow: \/x +1 +\/x/s)
  expect(seen.paths).toEqual(['/robots.txt', '/', '/a'])
})

test('an oversized page and an endless redirect are findings', async () => {
  const { origin } = await serve({
    '/robots.txt': `${OPEN}Sitemap: $self/loop.xml`,
    '/loop.xml': redirect('/loop.xml'),
    '/': [gzipSync(Buffer.alloc(16 << 20)), { 'content-encoding': 'gzip' }],
  })
  for (const command of ['audit', 'check'])
    expect((await run(command, origin)).found).toEqual(['sitemap-missing /loop.xml', 'file-unreadable /'])
})

const HIDDEN = { environments: { staging: { access: 'noindex' } } }

test.each([
  ['a header', [PAGE, NOINDEX], 'production', {}, 1, ['site-noindexed /']],
  ['a tag behind a redirect', redirect('/en'), 'production', {}, 1, ['site-noindexed /en']],
  ['a header, with no --env', [PAGE, NOINDEX], '', {}, 0, ['search-noindexed /']],
  ["another crawler's header", [PAGE, { 'x-robots-tag': 'otherbot: none' }], 'production', {}, 0, []],
  [
    'a second header',
    [PAGE, { 'x-robots-tag': ['bingbot: nocache', 'noindex'] }],
    'production',
    {},
    1,
    ['site-noindexed /'],
  ],
  [
    "one header, all another crawler's",
    [PAGE, { 'x-robots-tag': 'bingbot: nocache, noindex' }],
    'production',
    {},
    0,
    [],
  ],
  ['a noindex that the config asks for', TAG, 'production', { noindex: '/$' }, 0, []],
  ['a mirror', [PAGE, NOINDEX], 'production', { mirrors: '127.0.0.1' }, 0, []],
  ["a mirror's noindex on another host", TAG, 'production', { mirrors: '*.vercel.app' }, 1, ['site-noindexed /']],
  ['a closed environment', TAG, 'staging', {}, 0, []],
  ['a noindex environment', TAG, 'staging', HIDDEN, 0, []],
  ['a noindex environment that lacks it', PAGE, 'staging', HIDDEN, 1, ['site-differs /']],
])('check of a home page with %s', async (_, home, env, config, status, found) => {
  const { text } = generate(config, { environment: env || 'production', env: {} })
  const { origin } = await serve({ '/robots.txt': text, '/': home, '/en': TAG })
  expect(await run('check', origin, env && `--env ${env}`, config)).toMatchObject({ status, found })
})

const expiring = (date) => [PAGE, { 'x-robots-tag': `unavailable_after: ${date}` }]
const refresh = (url) => `${TAG}<meta http-equiv="refresh" content="0;url=${url}">`

test.each([
  ['has expired', expiring('2020-01-01T10:00:00Z'), ['search-noindexed /']],
  ['has expired on a weekday', expiring('Wed, 01 Jan 2020 15:00:00 GMT'), ['search-noindexed /']],
  ['will expire', expiring('2999-01-01'), []],
  ['redirects to a blocked page', redirect('/x/'), ['home-blocked /x/']],
  ['redirects through a blocked page', redirect('/x/on'), ['home-blocked /x/on']],
  ['refreshes to an open page', refresh('/en'), []],
  ['refreshes to a noindex page', refresh('/fr'), ['search-noindexed /fr']],
  ['has a blocked icon', '<link rel="shortcut icon" href="/x/i.png">', ['resource-blocked /x/i.png']],
  ['preloads blocked data', '<link rel="preload" as="fetch" href="/x/a.json">', ['resource-blocked /x/a.json']],
])('both commands judge a home page that %s', async (_, home, found) => {
  const text = 'User-agent: *\nDisallow: /x/'
  const { origin } = await serve({
    '/robots.txt': text,
    '/': home,
    '/x/': PAGE,
    '/x/on': redirect('/en'),
    '/en': PAGE,
    '/fr': TAG,
  })
  const checked = await checkServer({ name: `${origin}/robots.txt`, text }, undefined, false)
  expect([inShort(checked, origin), await audit(origin)]).toEqual([found, found])
})

test("a redirect to another host is a warning only where it leaves the config's site", async () => {
  const { origin } = await serve({ '/robots.txt': OPEN, '/': redirect('https://www.shop.example/') })
  const foundFor = async (site) => (await run('check', origin, '--env production', { site })).found
  expect(await foundFor(ORIGIN)).toEqual(['site-redirects /'])
  expect(await foundFor('https://www.shop.example')).toEqual(['home-unread /'])
})

test('check asks for one URL of each noindex rule', async () => {
  const config = {
    noindex: ['/sent/', '/lost/', '/gone/', '/private/', '/slash$', '/*?print='],
    indexing: [{ paths: ['/bing', '/not-bing'], userAgent: 'bingbot', noindex: true }],
  }
  const { origin } = await serve({
    '/robots.txt': OPEN,
    '/': PAGE,
    '/sent/': [PAGE, NOINDEX],
    '/lost/': PAGE,
    '/private/': redirect('/'),
    '/slash': redirect('/slash/'),
    '/slash/': PAGE,
    '/?print=': PAGE,
    '/bing': '<meta name="bingbot" content="noindex">',
    '/not-bing': '<meta name="googlebot" content="noindex">',
  })
  const { status, found } = await run('check', origin, '--env production', config)
  expect(status).toBe(1)
  expect(found.sort()).toEqual(['/?print=', '/lost/', '/not-bing', '/slash/'].map((path) => `site-differs ${path}`))
})

test.each([
  ['is served', true, '', []],
  ['is missing', false, '', ['site-differs /admin/']],
  ['is blocked', true, 'Disallow: /*.js', ['site-differs /admin/', 'resource-blocked /r.js', 'site-differs']],
])('check knows what the script adds when it %s', async (_, isServed, rule, found) => {
  const app = '<script src="/r.js" defer data-robotsmith></script>'
  const { text } = scriptFor([{ pattern: '/admin/', directives: ['noindex'] }])
  const { origin } = await serve({
    '/robots.txt': OPEN + rule,
    '/': app,
    '/admin/': app,
    '/r.js': isServed ? text : app,
  })
  const result = await run('check', origin, '--env production', { noindex: '/admin/' })
  expect(result.found.filter((each) => each !== 'assets-blocked')).toEqual(found)
})

test('site-differs has a sentence for the crawlers, and one for the file', async () => {
  const { origin } = await serve({
    '/robots.txt': `User-agent: *\nDisallow: /a/\nSitemap: ${ORIGIN}/old.xml`,
    '/': PAGE,
  })
  const { all } = await run('check', origin, '--env production', { sitemap: `${ORIGIN}/new.xml` })
  expect(all.find(({ code }) => code === 'site-differs').message).toBe(
    `This is not what the config gives for "production". Any unnamed crawler: loses "/a/". The file: removed "Sitemap: ${ORIGIN}/new.xml", added "Sitemap: ${ORIGIN}/old.xml".`,
  )
})

test('check reads the sitemaps of an index', async () => {
  const entries = (outer, inner, paths) =>
    `<${outer}>${paths.map((path) => `<${inner}><loc>$self${path}</loc></${inner}>`).join('')}</${outer}>`
  const { origin } = await serve({
    '/robots.txt': 'User-agent: *\nDisallow: /x/\nSitemap: $self/index.xml',
    '/index.xml': entries('sitemapindex', 'sitemap', ['/0.xml', '/gone.xml', '/index.xml']),
    '/0.xml': entries('urlset', 'url', ['/', '/x/a']),
    '/': PAGE,
  })
  expect((await run('check', origin)).found).toEqual(['sitemap-missing /gone.xml', 'sitemap-url-blocked /x/a'])
})

test("check finds the home page's blocked files, and sitemaps that aren't there", async () => {
  const { origin } = await serve({
    '/robots.txt': 'User-agent: *\nDisallow: /x/\nSitemap: $self/x/s.xml\nSitemap: $self/gone.xml\nSitemap: $self/app',
    '/x/s.xml': urlset('/'),
    '/app': PAGE,
    '/': '<link rel="stylesheet" href="/x/a.css"><meta name="twitter:image" content="$self/x/card">',
  })
  expect((await run('check', origin)).found).toEqual([
    'sitemap-blocked /x/s.xml',
    'sitemap-missing /gone.xml',
    'file-unreadable /app',
    'card-image-blocked /x/card',
    'resource-blocked /x/a.css',
  ])
})

test.each([
  ['', { 'cf-cache-status': 'HIT' }, /CDN's cache.*cf-cache-status: HIT/],
  ['', { age: '600' }, /CDN's cache.*age: 600/],
  ['', { 'x-cache': 'Miss from cloudfront', age: '0' }, /^Check which environment/],
  ['# BEGIN Cloudflare Managed content\n', {}, /Cloudflare's managed/],
  ['# BEGIN Cloudflare Bot Preference Sync\n', {}, /Cloudflare's Bot Preference Sync/],
  ['User-Agent: *\nContent-signal: search=yes, ai-train=no\n', { server: 'cloudflare' }, /Cloudflare's managed/],
])('site-differs explains %j with %j', async (before, headers, hint) => {
  const { origin } = await serve({ '/robots.txt': [before + OPEN, headers] })
  const { all } = await run('check', origin, '--env staging')
  expect(all.find(({ code }) => code === 'site-differs').hint).toMatch(hint)
})

const MANAGED = `# BEGIN Cloudflare Managed content
User-Agent: *
Content-Signal: search=yes,ai-train=no
Allow: /

User-agent: GPTBot
Disallow: /
# END Cloudflare Managed Content

`

test.each([
  ['cloudflare-managed', 'production', { disallow: '/basket/', block: '@ai' }],
  ['site-differs', 'production', { disallow: '/basket/' }],
  ['site-differs', 'production', { block: '@ai', contentSignal: { 'ai-train': true } }],
  ['site-differs', 'production', { block: '@ai' }, `Sitemap: ${ORIGIN}/old.xml\n`],
  ['site-differs', 'staging', { block: '@ai' }],
])("behind Cloudflare's managed text: %s for %s with %j", async (code, environment, config, more = '') => {
  const { text } = generate(config, { environment, env: {} })
  const { origin } = await serve({ '/robots.txt': MANAGED + text + more })
  const { status, found } = await run('check', origin, `--env ${environment}`, config)
  expect([status, found]).toEqual([code === 'site-differs' ? 1 : 0, expect.arrayContaining([code])])
})

test('reads a site under next start', async () => {
  const site = next.site('', {
    'robots.config.ts': configOf({ site: ORIGIN, disallow: '/api/', noindex: '/thanks' }),
    'app/page.js': `export const metadata = { openGraph: { images: '${ORIGIN}/api/og' } }
      export default () => <p>Shop</p>`,
    'app/thanks/page.js': 'export default () => <p>Thanks</p>',
    'app/sitemap.js': `export default () => [{ url: '${ORIGIN}/thanks' }]`,
  })
  await site.succeed(next.build)
  const { origin } = await site.serve(next.start)
  expect((await run('audit', origin, `--site ${ORIGIN}`)).found).toEqual([
    'card-image-blocked /api/og',
    'sitemap-url-noindex /thanks',
  ])
  const { stdout } = await site.succeed(`${cli} check ${origin} --env production --json`)
  expect(JSON.parse(stdout)).toMatchObject([{ code: 'card-image-blocked', url: `${origin}/api/og` }])
})
