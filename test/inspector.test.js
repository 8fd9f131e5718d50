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
    const server = await site.serve(framework.dev)
    const { origin } = server
    const page = await browser.newPage(options)
    const surprises = []
    page.on('request', (request) => request.url().startsWith(`${origin}/__robots`) || surprises.push(request.url()))
    page.on('pageerror', (error) => surprises.push(error.message))
    page.on('console', (message) => surprises.push(message.text()))
    onTestFinished(() => page.close())
    await page.goto(`${origin}/__robots${query}`)
    return { site, server, page, surprises }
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
      await textOf(page, '#notices, #problems').toMatch(/has errors.*last config that worked.*Write "\/about"/)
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
    await textOf(page, 'tbody td:nth-child(3)').toMatch(/^\d+ of \d+\|No$/)
    const names = page.locator('.names').first()
    expect(await names.isVisible()).toBe(false)
    await page.getByRole('button', { name: '/', exact: true }).press('Enter')
    expect(await names.innerText()).toMatch(/Blocked Line 5 Disallow: \/\s+For GPTBot/)

    await page.getByRole('link', { name: /staging/ }).click()
    await textOf(page, '.verdicts .badge').toBe('Blocked')
    await textOf(page, '.changes').toMatch(/Any unnamed crawler.* loses the whole site/)
  })

  test('it says who was tested, takes selectors, and shows indexing rules', async () => {
    const config = { ...SHOP, noindex: '/thanks/', mirrors: '*.copy.example' }
    const urls = encodeURIComponent('/thanks/\nhttps://a.copy.example/\n/about')
    const { page } = await open(vite, config, {}, `?env=stagng&url=${urls}`)
    await textOf(page, '#problems').toContain('Did you mean "staging"?')
    await textOf(page, '.badge:not(.error), .file').toBe('')
    await page.getByRole('link', { name: /production/ }).click()
    await textOf(page, '.verdicts small:last-child').toBe('Indexing: noindex|Indexing: noindex|No indexing rules')

    await page.fill('[name=url]', '/about')
    for (const [agent, answer] of [
      ['GTPBot', /not a known crawler, and obeys the group "User-agent: \*".*Did you mean "GPTBot"/],
      ['@ai-training', /(?=.*Blocked \/about For GPTBot Line 5)(?=.*Allowed \/about For \d+ crawlers)/],
      ['@serch', /^"@serch" is not a selector. Did you mean "@search"\?$/],
    ]) {
      await page.fill('[name=agent]', agent)
      await textOf(page, '#verdicts').toMatch(answer)
    }
  })

  test.each(Object.entries({ vite, next }))(
    '%s: a long list is tested in full, and survives a reload',
    async (_, framework) => {
      const { page, server } = await open(framework, SHOP)
      const urls = (length) =>
        Array.from({ length }, (_each, index) => `/basket/${'long'.repeat(50)}/${index}`).join('\n')
      const blocked = () => expect.poll(() => page.locator('.verdicts .blocked').count(), SOON)
      await page.fill('[name=url]', urls(150))
      await blocked().toBe(150)
      await page.reload()
      await blocked().toBe(150)
      await page.fill('[name=url]', '/basket/\n'.repeat(2001))
      await textOf(page, '#verdicts > .warning').toBe('Only the first 2000 of your 2001 URLs are tested.')

      await server.stop('SIGKILL')
      await textOf(page, '#failure').toContain('does not answer')
      expect(await page.locator('#verdicts').isVisible()).toBe(false)
    },
  )

  test('the form and the verdicts stay in step through links and Back', async () => {
    const { page } = await open(vite, SHOP, {}, '?url=/basket/1')
    const expectShown = async (url, verdict) => {
      await textOf(page, '.verdicts .badge, .verdicts code').toBe(`${verdict}|${url}`)
      expect(await page.inputValue('[name=url]')).toBe(url)
    }
    await page.locator('.verdicts a').click()
    await page.fill('[name=url]', '/about')
    await page.getByRole('link', { name: /staging/ }).click()
    await expectShown('/about', 'Blocked')
    await page.locator('.verdicts a').click()
    await page.goBack()
    await expectShown('/about', 'Allowed')
    await page.getByRole('link', { name: 'Plain text' }).click()
    await page.goBack()
    await expectShown('/about', 'Allowed')
  })

  test('at 380 px every path of a large config can be read, and an error stays in view', async () => {
    const paths = Array.from({ length: 260 }, (_, index) => `/catalogue/seasonal-collections/archive/${index}/`)
    const groups = Array.from({ length: 12 }, (_, index) => ({
      userAgent: `Own${'x'.repeat(index)}`,
      disallow: `/own-${index}/`,
    }))
    const { site, page } = await open(vite, { disallow: paths, groups }, { viewport: { width: 380, height: 700 } })
    const firstPage = await page.locator('tbody th').allInnerTexts()
    await page.getByRole('link', { name: 'Next' }).click()
    await textOf(page, '#grid').toContain('Paths 251 to 273 of 273')
    const secondPage = await page.locator('tbody th').allInnerTexts()
    expect([...firstPage, ...secondPage]).toEqual(['/', ...groups.map(({ disallow }) => disallow), ...paths])
    await page.locator('tbody button').last().click()
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(380)

    site.write('robots.config.ts', configOf({ disallow: 'about' }))
    await textOf(page, '#stale').toContain('has errors')
    expect(
      await page.evaluate(() => [scrollY > 700, document.querySelector('#stale p').getBoundingClientRect().top]),
    ).toEqual([true, 0])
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
