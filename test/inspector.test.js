import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest'
import { browserPath, launch } from './support/browser.js'
import { astro, next, SHOP, vite } from './support/frameworks.js'
import { configOf } from './support/site.js'

const SOON = { timeout: 15_000 }
const textOf = (page, selector) =>
  expect.poll(async () => (await page.locator(selector).allInnerTexts()).join('|').replace(/\s+/g, ' '), SOON)

test.each(Object.entries({ vite, astro, next }))(
  '%s prints its address, and shows it to loopback hosts only',
  async (_, framework) => {
    const server = await framework.site().serve(framework.dev, { SECRET_TOKEN: 'hunter2' })
    await vi.waitFor(
      () => expect(server.log()).toMatch(new RegExp(`inspector: http://.+:${new URL(server.origin).port}/__robots`)),
      SOON,
    )
    const { text } = await server.get('/__robots')
    expect(text).toContain('/basket/')
    expect(text).not.toMatch(/hunter2|SECRET_TOKEN/)
    expect((await server.get('/__robots', { host: 'localhost.tunnel.example' })).status).toBe(403)
  },
)

// CI must have a browser. Elsewhere these are skipped without one.
describe.skipIf(!browserPath && !process.env.REQUIRE_BROWSER)('in a browser', () => {
  let browser
  beforeAll(async () => {
    browser = await launch()
  })
  afterAll(() => browser?.close())

  async function open(framework, config, options = {}, query = '') {
    const site = framework.site('', { 'robots.config.ts': configOf(config) })
    const { origin } = await site.serve(framework.dev)
    const page = await browser.newPage(options)
    const surprises = []
    page.on('request', (request) => request.url().startsWith(`${origin}/__robots`) || surprises.push(request.url()))
    page.on('pageerror', (error) => surprises.push(error.message))
    page.on('console', (message) => surprises.push(message.text()))
    onTestFinished(() => page.close())
    await page.goto(`${origin}/__robots${query}`)
    return { site, page, surprises }
  }

  test.each(Object.entries({ vite, astro, next }))(
    '%s: the tester works by keyboard, and follows edits',
    async (_, framework) => {
      const { site, page, surprises } = await open(framework, SHOP)
      for (let tabs = 0; tabs < 6; tabs++) await page.keyboard.press('Tab')
      await page.keyboard.type('/basket/7\n/about')
      await textOf(page, '.verdicts .badge').toBe('Blocked|Allowed')
      await textOf(page, 'mark').toBe('Disallow: /basket/')

      site.write('robots.config.ts', configOf({ disallow: 'about' }))
      await textOf(page, '#problems').toMatch(/has errors.*last config that worked.*Write "\/about"/)
      site.write('robots.config.ts', configOf({ ...SHOP, disallow: '/about' }))
      await textOf(page, '.verdicts .badge').toBe('Allowed|Blocked')
      await textOf(page, '#problems *').toBe('')

      await page.keyboard.press('Tab')
      await page.keyboard.type('GPTBot\n')
      await textOf(page, '.verdicts .badge').toBe('Blocked|Blocked')
      await page.goto(page.url())
      expect(await page.getByLabel('Crawler', { exact: false }).first().inputValue()).toBe('GPTBot')
      await textOf(page, '.verdicts .badge').toBe('Blocked|Blocked')
      expect(surprises).toEqual([])
    },
  )

  test('the grid opens to single crawlers, and an environment shows how it differs', async () => {
    const { page } = await open(vite, SHOP, {}, '?url=/about')
    await textOf(page, 'tr:has(#open-ai-training) td').toBe('18 of 19|No')
    const row = page.getByRole('row', { name: /^GPTBot/ })
    expect(await row.isVisible()).toBe(false)
    await page.getByRole('button', { name: /AI training/ }).press('Enter')
    expect(await row.innerText()).toMatch(/No\s+No/)

    await page.getByRole('link', { name: /staging/ }).click()
    await textOf(page, '.verdicts .badge').toBe('Blocked')
    await textOf(page, '.changes').toMatch(/Any unnamed crawler.* loses \//)
  })

  test('text stays text, and a narrow dark window needs no sideways scrolling', async () => {
    const markup = '"><img/src=x>&lt;</textarea>'
    const config = {
      comment: markup,
      disallow: [`/${markup}`, `/${'long'.repeat(60)}`],
      environments: { [markup]: { access: 'public' } },
      block: 'Goglebot',
    }
    const options = { viewport: { width: 340, height: 700 }, colorScheme: 'dark' }
    const { page, surprises } = await open(
      vite,
      config,
      options,
      `?${new URLSearchParams({ env: markup, agent: markup, url: `/${markup}` })}`,
    )
    await textOf(page, '.verdicts code').toBe(`/${markup}`)
    expect([await page.locator('img').count(), surprises]).toEqual([0, []])
    expect(
      await page.evaluate(() => [
        document.documentElement.scrollWidth,
        getComputedStyle(document.body).backgroundColor,
      ]),
    ).toEqual([340, 'rgb(18, 19, 22)'])
  })

  test('a config that is broken from the start is shown once it is fixed', async () => {
    const { site, page } = await open(vite, { disalow: '/a/' })
    await textOf(page, '#problems').toContain('Did you mean "disallow"?')
    site.write('robots.config.ts', configOf(SHOP))
    await textOf(page, '.file').toContain('/basket/')
  })
})
