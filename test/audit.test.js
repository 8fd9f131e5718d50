import { symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { gzipSync } from 'node:zlib'
import { expect, test } from 'vitest'
import { astro, next, PAGE, vite } from './support/frameworks.js'
import { cli, configOf, createSite } from './support/site.js'

const ORIGIN = 'https://shop.example'
const urlset = (...paths) =>
  `<urlset>${paths.map((path) => `<url><loc>${ORIGIN}${path}</loc></url>`).join('')}</urlset>`
const index = (...paths) =>
  urlset(...paths)
    .replaceAll('urlset', 'sitemapindex')
    .replaceAll('url>', 'sitemap>')
const built = (rules, files) =>
  createSite(
    Object.fromEntries(
      Object.entries({
        'robots.txt': `User-agent: *\n${rules}\nSitemap: ${ORIGIN}/s.xml`,
        's.xml': urlset('/'),
        'index.html': PAGE,
        ...files,
      }).map(([name, content]) => [`dist/${name}`, content]),
    ),
  )

async function findings(site, args = 'dist') {
  const { stdout } = await site.run(`${cli} audit ${args} --json`)
  return JSON.parse(stdout).map(({ code, url }) => `${code} ${url.replace(ORIGIN, '')}`)
}

test('follows indexes and .gz, and finds what a sitemap should not list', async () => {
  const site = built('Disallow: /*&b=', {
    's.xml': `\ufeff${index('/s.xml', '/a.xml.gz', '/b.txt', '/gone.xml', '/%2e%2e/outside.xml', '/..%2foutside.xml')}`,
    'a.xml.gz': gzipSync(
      urlset('/?a&amp;b=1', '/thanks', '/caf%C3%A9/', '/hidden/').replace(
        '</url>',
        '<image:image><image:loc>/?x&amp;b=</image:loc></image:image></url>',
      ),
    ),
    'b.txt': `${ORIGIN}/?c&b=2\r\nhttps://other.example/?d&b=3\r\n`,
    'thanks.html': '<meta name=ROBOTS content="none">',
    'café/index.html':
      '<meta name="robots" content="max-image-preview: none"><template><meta name="robots" content="noindex"></template>',
    _headers: '/hidden/*\n  X-Robots-Tag: noindex\nhttps://:project.pages.dev/*\n  X-Robots-Tag: noindex',
    '../outside.xml': urlset('/?e&amp;b=4'),
  })
  expect(await findings(site)).toEqual([
    'sitemap-url-blocked /?a&b=1',
    'sitemap-url-blocked /?c&b=2',
    'sitemap-url-noindex /thanks',
    'sitemap-url-noindex /hidden/',
    'sitemap-missing /gone.xml',
    'sitemap-missing /%2e%2e/outside.xml',
    'sitemap-missing /..%2foutside.xml',
  ])
})

test('finds what an open page needs, and a hidden noindex', async () => {
  const site = built('Disallow: /x/', {
    'a/index.html': `<base href="/x/"><link rel="Stylesheet" href="a.css"><img srcset="b,1.png 1x,c.png 2x"><link rel=icon href=i.ico>
      <script src="https://cdn.example/x/d.js"></script><script>"<img src=e.png>"</script><a href="f">f</a><script src="${ORIGIN}/x/g.js?v=1"></script>`,
    'x/index.html': '<meta name="googlebot" content="noindex"><script src="h.js"></script>',
  })
  expect(await findings(site)).toEqual([
    ...['a.css', 'b,1.png', 'c.png', 'g.js?v=1'].map((name) => `resource-blocked /x/${name}`),
    'noindex-hidden /x/',
  ])
  expect([(await site.run(`${cli} audit dist`)).status, (await site.run(`${cli} audit dist --strict`)).status]).toEqual(
    [0, 1],
  )
})

test('a closed build under a base is noindex on purpose', async () => {
  const site = vite.site("base: '/pr-7/'", {
    'index.html': '<script type="module" src="/a.js"></script>',
    'a.js': 'alert(1)',
  })
  await site.succeed(vite.build, { ROBOTS_ENV: 'preview' })
  expect(await findings(site)).toEqual([])
})

test('the table shows what each rule catches', async () => {
  const pages = ['jobs/1', 'jobs/2', 'jobs/3', 'jobs/4', 'jobs/5', 'jobsworth'].map((path) => [
    `${path}/index.html`,
    PAGE,
  ])
  const { stdout } = await built('Disallow: /old/\nDisallow: /jobs', Object.fromEntries(pages)).succeed(
    `${cli} audit dist`,
  )
  expect(stdout).toMatch(/6 of 7 pages.*Disallow: \/jobs +6 +\/jobs\/1\/, \/jobsworth\/\n +Disallow: \/old\/ +0\n/s)
})

test('a malformed, oversized or linked file is a finding', async () => {
  const site = built('', {
    's.xml': index('/cut.xml', '/bomb.xml.gz', '/fake.xml.gz', '/laughs.xml', '/page.xml'),
    'cut.xml': urlset('/').slice(0, -4),
    'bomb.xml.gz': gzipSync(Buffer.alloc(51 << 20)),
    'fake.xml.gz': 'text',
    'laughs.xml': '<!DOCTYPE a [<!ENTITY b SYSTEM "../outside.html">]><urlset>&b;</urlset>',
    'page.xml': PAGE,
    'big.html': Buffer.alloc(16 << 20),
    'deep.html': '<b>'.repeat(100_000),
    '../outside.html': PAGE,
  })
  symlinkSync('../outside.html', join(site.root, 'dist/link.html'))
  symlinkSync('.', join(site.root, 'dist/loop'))
  const names = ['link.html', 'big', 'deep', 'cut.xml', 'bomb.xml.gz', 'fake.xml.gz', 'laughs.xml', 'page.xml']
  expect(await findings(site)).toEqual(names.map((name) => `file-unreadable /${name}`))
})

test.each([
  ['gone', {}, 'not a folder'],
  ['.', {}, 'a project'],
  ['.', { 'out/robots.txt': '' }, 'robotsmith audit out'],
  ['dist', { 'dist/client/robots.txt': '' }, 'robotsmith audit dist/client'],
  ['.next', { '.next/BUILD_ID': '' }, "output: 'export'"],
  ['dist', { 'dist/index.html': '' }, 'no robots.txt'],
])('%s with %j is refused with advice', async (folder, files, advice) => {
  expect(await createSite(files).run(`${cli} audit ${folder}`)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(advice),
  })
})

test.each([
  [
    'vite',
    vite,
    "base: '/shop/'",
    { 'index.html': '<script type="module" src="/a.js"></script>', 'a.js': 'alert(1)' },
    'dist',
    /^resource-blocked \/shop\/assets\//,
  ],
  [
    'astro',
    astro,
    `site: '${ORIGIN}', base: '/shop', integrations: [robots(), sitemap()]`,
    { 'src/pages/assets.astro': PAGE },
    'dist',
    /^sitemap-url-blocked \/shop\/assets\/$/,
  ],
  ['next', next, "output: 'export', basePath: '/shop'", {}, 'out', /^resource-blocked \/shop\/_next\//],
])("reads %s's output under a base path", async (_, framework, settings, files, folder, expected) => {
  const site = framework.site(settings, {
    'robots.config.ts': configOf({ disallow: ['/shop/assets', '/shop/_next/'] }),
    ...files,
  })
  await site.succeed(framework.build)
  const found = await findings(site, folder)
  expect(found).not.toEqual([])
  for (const each of found) expect(each).toMatch(expected)
})
