import { parse } from 'robotsmith'
import { expect, onTestFinished, test } from 'vitest'
import { browserPath, launch } from '../support/browser.js'
import { next, SHOP } from '../support/frameworks.js'
import { textOf } from '../support/inspector.js'

test.skipIf(!browserPath && !process.env.REQUIRE_BROWSER)(
  'for each host, the page says what the built server answers, and two windows follow saves and data',
  async () => {
    const configWith = (path) => `import { readFileSync } from 'node:fs'
      export default ({ host }) => {
        if (host === 'broken.example') throw new Error('No such shop')
        if (host === 'lost.example') return { sitemap: '/sitemap.xml' }
        if (host === 'anna.example') return { disallow: ['${path}', readFileSync('closed.txt', 'utf8')], block: 'GPTBott' }
        return { site: '${SHOP.site}' }
      }`
    const route =
      "import { createRoute } from 'robotsmith/next/route'\nimport config from '../../robots.config'\nexport const GET = createRoute(config)"
    const site = next.site('', {
      'robots.config.ts': configWith('/a'),
      'closed.txt': '/z',
      'app/robots.txt/route.js': route,
    })
    await site.succeed(next.build)
    const built = await site.serve(next.start)
    const hosts = ['shop', 'staging.shop', 'anna', 'lost', 'broken'].map((name) => `${name}.example`)
    const answers = []
    for (const host of hosts) {
      const { status, text } = await built.get('/robots.txt', { host })
      answers.push(status !== 200 ? status : parse(text).match('Googlebot', '/a').allowed ? 'Allowed' : 'Blocked')
    }
    expect(answers).toEqual(['Allowed', 'Blocked', 'Blocked', 503, 503])

    const dev = await site.serve(next.dev)
    const query = new URLSearchParams({ url: hosts.map((host) => `https://${host}/a`).join('\n') })
    const browser = await launch()
    onTestFinished(() => browser.close())
    const pages = [await browser.newPage(), await browser.newPage()]
    for (const page of pages) await page.goto(`${dev.origin}/__robots?${query}`)
    const expectForAnna = async (verdict) => {
      for (const page of pages) await textOf(page, '.verdicts .badge').toBe(answers.with(2, verdict).join('|'))
    }
    await expectForAnna('Blocked')
    await textOf(pages[0], '#problems').toMatch(/Only on anna.example.*GPTBott/)
    await textOf(pages[0], '.verdicts').not.toMatch(/you asked/)
    site.write('robots.config.ts', configWith('/b'))
    await expectForAnna('Allowed')
    site.write('closed.txt', '/a')
    await expectForAnna('Blocked')
  },
)
