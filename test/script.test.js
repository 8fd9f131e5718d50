import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import { gzipSync } from 'node:zlib'
import { expect, onTestFinished, test } from 'vitest'
import { browserPath, launch } from './support/browser.js'
import { PAGE, vite } from './support/frameworks.js'
import { MEANINGS, noindexedBy } from './support/meaning.js'
import { cli, configOf, createSite, mockServer, UNLISTED } from './support/site.js'

const scriptsIn = (site) => readdirSync(join(site.root, 'dist')).filter((name) => name.startsWith('robotsmith-'))
const APP = PAGE.replace('</head>', '<script src="/app.js"></script></head>')
const build = `${cli} build --out dist/`
const appWith = (config) => createSite({ 'robots.config.ts': configOf(config), 'dist/index.html': APP })

test.skipIf(!browserPath && !process.env.REQUIRE_BROWSER)(
  "in a browser, under a content security policy, an app's routes, a query and a mirror get their tags",
  async () => {
    const config = { noindex: ['/admin/', '/*?*print=', '/é$'], mirrors: 'localhost' }
    const site = vite.site('', { 'robots.config.ts': configOf(config), 'public/admin/index.html': PAGE })
    expect((await site.succeed(vite.build)).output).toContain('1 page by tag, 3 routes and 1 mirror by script')
    expect(gzipSync(site.read(`dist/${scriptsIn(site)}`)).length).toBeLessThan(1200)
    const origin = await mockServer(({ url }, response) => {
      const isScript = url.endsWith('.js')
      response.setHeader('content-security-policy', "default-src 'none'; script-src 'self'")
      response.setHeader('content-type', isScript ? 'text/javascript' : 'text/html')
      response.end(site.read(isScript ? `dist${url}` : 'dist/index.html'))
    })
    const browser = await launch()
    onTestFinished(() => browser.close())
    const page = await browser.newPage()
    const hidden = [
      `${origin}/admin/users/7`,
      `${origin}/a?b=1&print=1`,
      `${origin}/é`,
      origin.replace('127.0.0.1', 'localhost'),
    ]
    for (const url of [...hidden, origin, `${origin}/administration`, `${origin}/print=`]) {
      await page.goto(url)
      expect(await page.locator('meta[name=Robots][content=noindex]').count(), url).toBe(hidden.includes(url) ? 1 : 0)
    }
  },
)

const ENCODED_BY_CHROMIUM = {
  config: { noindex: ['/a|b', '/c^d', '/e%7Cf', "/*?q='", "/it's", '/bare?$'] },
  noindex: ['/a|b', '/c^d', '/e%7Cf', "/find?q='a'", "/it's", '/bare?', '/moved'],
  listed: ['/it%27s', '/bare', '/bare#?', "/#?q='"],
}

test.skipIf(!browserPath && !process.env.REQUIRE_BROWSER)(
  'under a nonce policy, the script gives each rule its meaning for the address that was fetched',
  async () => {
    const browser = await launch()
    onTestFinished(() => browser.close())
    const page = await browser.newPage()
    const router = `<script nonce="n">history.replaceState(null, '', location.search ? '/' : '/thanks?sort=up')</script>`
    for (const row of [...Object.values(MEANINGS), ENCODED_BY_CHROMIUM]) {
      const site = appWith(row.config)
      site.write('dist/index.html', APP.replace('</head>', `${router}</head>`))
      await site.succeed(build, { ROBOTS_ENV: 'production' })
      const origin = await mockServer(({ url }, response) => {
        if (url === '/moved') return response.writeHead(302, { location: '/a|b' }).end()
        const isScript = url.startsWith('/robotsmith-')
        response.setHeader('content-security-policy', "script-src 'nonce-n'")
        response.setHeader('content-type', isScript ? 'text/javascript' : 'text/html')
        response.end(site.read(isScript ? `dist${url}` : 'dist/index.html'))
      })
      const isNoindex = async (url) => {
        await page.goto(origin + url)
        return (await page.locator('meta[name=Robots][content=noindex]').count()) > 0
      }
      expect(await noindexedBy(isNoindex, row)).toEqual(row.noindex)
    }
  },
)

test("the command knows an app, and a later build takes the script out after a formatter's work", async () => {
  const site = appWith({ ...UNLISTED, noindex: '/$' })
  await site.succeed(build)
  expect(site.read('dist/index.html')).toBe(
    APP.replace('<head>', `<head><script src="/${scriptsIn(site)}" defer data-robotsmith></script>`),
  )
  site.write(
    'dist/index.html',
    site.read('dist/index.html').replace('data-robotsmith></script>', 'data-robotsmith=""\n></script\n>'),
  )
  site.write('robots.config.ts', configOf({}))
  await site.succeed(build)
  expect([site.read('dist/index.html'), scriptsIn(site)]).toEqual([APP, []])
})

test('_headers stands in for the script only on a platform that reads it', async () => {
  const site = appWith({ noindex: '/admin/' })
  site.write('dist/_headers', '')
  expect((await site.succeed(build)).output).toMatch(/only Netlify and Cloudflare read\), 1 route by script/)
  await site.succeed(build, { NETLIFY: 'true', CONTEXT: 'production' })
  expect([site.read('dist/_headers'), scriptsIn(site)]).toEqual([expect.stringContaining('/admin/*'), []])
})

test('a rule that keeps Googlebot from the script stops the build, and its hint mends it', async () => {
  const config = { noindex: '/admin/', disallow: '/*.js$' }
  const [, allow] = /allow "(.*?)" beside it/.exec(await appWith(config).fail(build))
  await appWith({ ...config, allow }).succeed(build)
  await appWith(config).succeed(build, { ROBOTS_ENV: 'staging' })
})
