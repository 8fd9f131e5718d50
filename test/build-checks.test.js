import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { gzipSync } from 'node:zlib'
import { expect, test } from 'vitest'
import { generateInFull } from '../packages/core/src/generate/generate.js'
import { checkBuild } from '../packages/kit/src/checks/sources/build.js'
import { builtFiles } from '../packages/kit/src/files/built.js'
import { astro, next, PAGE, vite } from './support/frameworks.js'
import { configOf, createSite } from './support/site.js'

const site = 'https://shop.example'
const warningsIn = ({ output }) =>
  [
    ...output.matchAll(
      /(?:robots\.config\.ts: (\S+))?[^\n]*?\[(route-missed|sitemap-\w+|middleware-catches|locale-missed|[\w-]+-blocked)\]/g,
    ),
  ].map(([line, , code]) => `${code} ${/ts: ([^\s:]+)/.exec(line)?.[1] ?? ''}`.trim())
const config = {
  'robots.config.ts': configOf({
    site,
    disallow: ['/cart/', '/admin/', '/admin$'],
    sitemap: ['/real.xml', '/gone.xml', '/live.xml', 'https://cdn.example/s.xml'],
  }),
  'public/real.xml': '',
}
const NEXT_PAGE = 'export default () => <p>Shop</p>'

test('vite', async () => {
  const result = await vite
    .site('', { ...config, 'public/cart.html': PAGE, 'public/admin.html': PAGE })
    .succeed(vite.build)
  expect(warningsIn(result)).toEqual([
    'sitemap-missing sitemap[1]',
    'sitemap-missing sitemap[2]',
    'route-missed disallow[0]',
  ])
})

test('astro', async () => {
  const files = {
    ...config,
    'src/pages/cart.astro': PAGE,
    'src/pages/[...all].astro': PAGE,
    'src/pages/live.xml.js': "export const GET = () => new Response('')",
  }
  expect(warningsIn(await astro.site(astro.serverSettings, files).succeed(astro.build))).toEqual([
    'sitemap-missing sitemap[1]',
    'route-missed disallow[0]',
  ])
  const slashed = astro.site(`${astro.serverSettings}, trailingSlash: 'always'`, files)
  expect(warningsIn(await slashed.succeed(astro.build))).not.toContain('route-missed disallow[0]')
})

test('next: the checks see its routes, its own URLs and its proxy', async () => {
  const files = {
    ...config,
    'robots.config.ts': configOf({
      site,
      disallow: ['/cart/', '/*?', '/api/', '/account'],
      sitemap: ['/real.xml', '/gone.xml', '/live.xml'],
    }),
    'proxy.js': 'export function proxy() {}',
    'app/(shop)/cart/page.js': NEXT_PAGE,
    'app/[lang]/account/page.js': NEXT_PAGE,
    'app/live.xml/route.js': "export const GET = () => new Response('')",
    'app/api/og/route.js': "export const GET = () => new Response('')",
  }
  const result = await next.site("deploymentId: 'd1'", files).succeed(next.build)
  expect(warningsIn(result).sort()).toEqual([
    'assets-blocked disallow[1]',
    'card-image-blocked disallow[2]',
    'locale-missed disallow[3]',
    'middleware-catches',
    'route-missed disallow[0]',
    'sitemap-missing sitemap[1]',
  ])
  expect(result.output).toContain('x.js?dpl=d1')
})

test("next: the deployment page's matcher lets the file past a locale redirect", async () => {
  const [matcher] = /^export const config = .*/m.exec(
    readFileSync(new URL('../docs/deployment.md', import.meta.url), 'utf8'),
  )
  const app = next.site('', {
    'middleware.js': `export const middleware = (request) => Response.redirect(new URL('/en', request.url))\n${matcher}`,
    'robots.config.ts': configOf({ lint: { 'middleware-catches': 'error' } }),
  })
  await app.succeed(next.build)
  expect(await (await app.serve(next.start)).robots()).toBe('User-agent: *\nAllow: /\n')
})

test.each([
  ['astro', astro, "build: { assets: 'made' }", 'src/pages/%.astro'],
  ['vite', vite, "build: { assetsDir: 'made' }", 'public/%/index.html'],
])('%s: rules are tried on the assets folder and the built locales', async (_, framework, settings, page) => {
  const files = {
    'robots.config.ts': configOf({ disallow: ['/ma', '/cart', '/*?'] }),
    [page.replace('%', 'cart')]: PAGE,
    [page.replace('%', 'fr/cart')]: PAGE,
  }
  const result = await framework.site(settings, files).succeed(framework.build)
  expect(warningsIn(result).sort()).toEqual(['assets-blocked disallow[0]', 'locale-missed disallow[1]'])
})

/** The findings of a build in a folder, as `code place url`. */
function checkFolder(settings, files, environment = 'production') {
  const built = Object.entries({ 'index.html': PAGE, ...files }).map(([name, content]) => [`dist/${name}`, content])
  const path = join(createSite(Object.fromEntries(built)).root, 'dist')
  return checkBuild(
    generateInFull({ site, ...settings }, { env: {}, environment }),
    undefined,
    { path },
    builtFiles(path),
  )
}
const inShort = (findings) => findings.map(({ code, path = '-', url }) => `${code} ${path} ${url.replace(site, '')}`)

const FAULTY = {
  'index.html': '<!doctype html><link rel="icon" href="/x/i.png"><meta property="og:image" content="/x/card.png">',
  'sitemap.xml': `${site}/x/a\n${site}/x/b\nhttp://localhost:3000/`,
  'x/a.html': '<meta name="robots" content="noindex">',
}

test('a build finds what the audit does, once for each key of the config', () => {
  const findings = checkFolder({ disallow: ['/old/', '/x/'] }, FAULTY)
  expect(inShort(findings)).toEqual([
    'card-image-blocked disallow[1] /x/card.png',
    'resource-blocked disallow[1] /x/i.png',
    'noindex-hidden disallow[1] /x/a',
    'sitemap-url-blocked disallow[1] /x/a',
    'sitemap-url-elsewhere - http://localhost:3000/',
  ])
  expect(findings[3].message).toContain(`The same goes for "/x/b"`)
  expect(findings.filter(({ severity }) => severity !== 'warning')).toEqual([])
})

test.each(['closed', 'noindex'])('a build whose access is %s gets none of that', (access) => {
  expect(checkFolder({ environments: { staging: { access } } }, FAULTY, 'staging')).toEqual([])
})

test('the sample of a large site has a page of each folder', () => {
  const posts = Array.from({ length: 50 }, (_, n) => [`blog/${n}.html`, PAGE])
  const files = { ...Object.fromEntries(posts), 'shop/a.html': '<img src="/x/a.png">' }
  expect(inShort(checkFolder({ disallow: '/x/' }, files))).toEqual(['resource-blocked disallow /x/a.png'])
})

test('a sitemap lists pages that a rule or their own tag hides', () => {
  const urls = ['/', '/thanks/', '/own', '/late', '/bing'].map((path) => site + path)
  const entries = [...urls, 'https://other.example/thanks/'].map((url) => `<url><loc>${url}</loc></url>`)
  const findings = checkFolder(
    { sitemap: '/all.xml', noindex: '/thanks$' },
    {
      'all.xml': `<sitemapindex><sitemap><loc>${site}/maps/1.xml.gz</loc></sitemap></sitemapindex>`,
      'maps/1.xml.gz': gzipSync(`<urlset>${entries.join('')}</urlset>`),
      'sitemap-broken.xml': '<urlset',
      'thanks/index.html': PAGE,
      'own.html': '<meta name="robots" content="none">',
      'late.html': `<style>${' '.repeat(20_000)}</style><meta name="robots" content="noindex">`,
      'bing.html': '<meta name="bingbot" content="noindex">',
    },
  )
  expect(inShort(findings)).toEqual([
    'file-unreadable - /sitemap-broken.xml',
    'sitemap-url-noindex noindex /thanks/',
    'sitemap-url-noindex - /own',
    'sitemap-url-noindex - /late',
    'sitemap-url-elsewhere - https://other.example/thanks/',
  ])
})

test.each([
  [{ noindex: '/thanks' }, ['"/thanks" also matches "/thanksgiving",']],
  [
    { disallow: '/thanks', groups: [{ userAgent: 'bingbot', allow: '/a' }] },
    ['"/thanks" also matches "/thanksgiving",'],
  ],
  [{ noindex: ['/thanks', '/thanksgiving'] }, null],
  [{ disallow: '/thanks', allow: '/thanksgiving' }, null],
  [{ disallow: '/thanks*' }, null],
  [{ noindex: '/thanks*' }, null],
  [{ noindex: '/thank' }, null],
])('%j and its neighbours', (settings, warnings) => {
  const files = { 'thanks/index.html': PAGE, 'thanks/again.html': PAGE, 'thanksgiving.html': PAGE }
  expect(
    checkFolder(settings, files)
      .map(({ message }) => message)
      .join('\n')
      .match(/\S+ also matches \S+/g),
  ).toEqual(warnings)
})

test.each([
  [{ noindex: '/account$' }, ['/fr/compte/']],
  [{ disallow: '/account' }, ['/fr/compte/']],
  [{ noindex: '/fr/compte' }, ['/account']],
  [{ noindex: ['/account$', '/fr/compte$'] }, []],
  [{ noindex: '/fr/' }, []],
  [{ disallow: '/account', allow: '/fr/compte' }, []],
  [{ noindex: '/account$', lint: { 'locale-missed': { except: '/fr/' } } }, []],
])('%j misses the translations %j, which hreflang links name', (settings, missed) => {
  const links = {
    en: `${site}/account`,
    fr: `${site}/fr/compte/`,
    de: 'https://shop.example.de/konto',
    'x-default': '/',
  }
  const tags = Object.entries(links).map(([code, href]) => `<link rel="alternate" hreflang="${code}" href="${href}">`)
  const page = `<!doctype html><html><head>${tags.join('')}</head><body></body></html>`
  const findings = checkFolder(settings, { 'account.html': page, 'fr/compte/index.html': page })
  const paths = findings.filter(({ code }) => code === 'locale-missed').map(({ hint }) => /"(.*?)\$"/.exec(hint)[1])
  expect(paths).toEqual(missed)
})

const SITEMAPS = {
  'robots.config.ts': configOf({ site }),
  'app/sitemap.js': "export const dynamic = 'force-static'\nexport default () => []",
  'app/(shop)/products/sitemap.js':
    "export const dynamic = 'force-static'\nexport async function generateSitemaps() { console.log('asked'); return [{ id: 0 }, { id: \"men's\" }] }\nexport default () => []",
}

test("next lists the app's sitemaps", async () => {
  const app = next.site("basePath: '/shop'", { ...SITEMAPS, 'app/robots.txt/route.js': next.route })
  expect(warningsIn(await app.succeed(next.build))).toEqual([])
  const server = await app.serve(next.start)
  const paths = [...(await server.robots()).matchAll(/^Sitemap: https:\/\/shop\.example(.*)/gm)].map(([, path]) => path)
  expect(paths.map((path) => decodeURIComponent(path).replace(/^\/shop/, ''))).toEqual([
    '/sitemap.xml',
    '/products/sitemap/0.xml',
    "/products/sitemap/men's.xml",
  ])
  for (const path of paths) expect((await server.get(path)).status).toBe(200)
})

test('next lists them in an export, and only warns where there is no site', async () => {
  const app = next.site("output: 'export'", SITEMAPS)
  expect(warningsIn(await app.succeed(next.build))).toEqual([])
  expect(app.read('out/robots.txt')).toContain(`${site}/products/sitemap/0.xml`)
  app.write('robots.config.ts', configOf({}))
  expect(warningsIn(await app.succeed(next.build))).toContain('sitemap-unlisted')
})
