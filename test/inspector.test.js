import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest'
import { browserPath, launch } from './support/browser.js'
import { next, SHOP, vite } from './support/frameworks.js'
import { followEdits, textOf } from './support/inspector.js'
import { MEANINGS } from './support/meaning.js'
import { configOf, mockServer } from './support/site.js'

const SOON = { timeout: 15_000 }

// CI must have a browser. Elsewhere these are skipped without one.
describe.skipIf(!browserPath && !process.env.REQUIRE_BROWSER)('in a browser', () => {
  let browser
  beforeAll(async () => {
    browser = await launch()
  })
  const cleanUps = []
  afterAll(async () => {
    await browser?.close()
    for (const cleanUp of cleanUps) await cleanUp()
  })

  const atEnd = (cleanUp) => cleanUps.unshift(cleanUp)
  const running = new Map()
  async function start(framework) {
    const site = framework.site('', {}, { atEnd })
    return { site, server: await site.serve(framework.dev, {}, atEnd) }
  }
  const withServer = { ...vite, site: (_, ...rest) => vite.site('plugins: [robots({ perRequest: true })]', ...rest) }

  /** The tests share a dev server, and each saves its own config. */
  async function open(framework, config, options = {}, query = '') {
    if (!running.has(framework)) running.set(framework, await start(framework))
    const { site, server } = running.get(framework)
    site.write('robots.config.ts', typeof config === 'string' ? config : configOf(config))
    return { site, ...(await visit(server, query, options)) }
  }

  async function visit({ origin }, query = '', options = {}) {
    const page = await browser.newPage(options)
    const surprises = []
    page.on('request', (request) => request.url().startsWith(`${origin}/__robots`) || surprises.push(request.url()))
    page.on('pageerror', (error) => surprises.push(error.message))
    page.on('console', (message) => surprises.push(message.text()))
    onTestFinished(() => page.close())
    await page.goto(`${origin}/__robots${query}`)
    return { page, surprises }
  }

  const queryFor = (urls, more) => `?${new URLSearchParams({ url: urls.join('\n'), ...more })}`
  const INDEXING = '.verdicts small:nth-last-child(1 of :not(.warning))'
  const indexingOf = ({ noindex, listed }) =>
    [...noindex.map(() => 'Indexing: noindex'), ...listed.map(() => 'No indexing rules')].join('|')

  test('the tester works by keyboard, and follows edits', async () => {
    const { site, page, surprises } = await open(vite, SHOP)
    await followEdits(page, site)
    expect(surprises).toEqual([])
  })

  test.each(Object.entries(MEANINGS))('the table of %s', async (_, row) => {
    const { page } = await open(vite, row.config, {}, queryFor([...row.noindex, ...row.listed]))
    await textOf(page, INDEXING).toBe(indexingOf(row))
  })

  test("next: the page agrees with the dev server's headers, before and after an edit", async () => {
    const { config, noindex, listed } = MEANINGS.paths
    const row = { noindex: [...noindex, '/THANKS'], listed }
    const urls = [...row.noindex, ...row.listed, '/members/JOIN']
    const site = next.site('', {
      'robots.config.ts': configOf({ ...SHOP, ...config }),
      'app/page.js': null,
      'app/[[...all]]/route.js': "export const GET = () => new Response('')",
    })
    const server = await site.serve(next.dev)
    const sentFor = async (url) => (await server.get(url)).headers['x-robots-tag']
    const sent = await Promise.all(urls.map(sentFor))
    expect(urls.filter((_, index) => sent[index])).toEqual(row.noindex)
    const { page, surprises } = await visit(server, queryFor(urls.map((url) => server.origin + url)))
    await textOf(page, INDEXING).toBe(`${indexingOf(row)}|Not sent: noindex`)
    await textOf(page, '#verdicts').toContain('Next ignores letter case')
    await textOf(page, '#stale').toBe('')

    const [members, ...others] = config.indexing
    const indexing = [{ ...members, except: '/members/anna' }, ...others]
    site.write('robots.config.ts', configOf({ ...SHOP, ...config, indexing }))
    await page.fill('[name=url]', '/members/anna\n/members/join\n/thanks')
    await textOf(page, '#stale').toContain('until you restart')
    await textOf(page, INDEXING).toBe('No indexing rules|Indexing: noindex|Indexing: noindex')
    await textOf(page, '.verdicts .warning').toMatch(/^Until a restart.* sends noindex\|.* sends no indexing rules$/)
    expect([await sentFor('/members/anna'), await sentFor('/members/join')]).toEqual(['noindex', undefined])
    await expect.poll(server.log, SOON).toContain('Restart the dev server')
    expect(surprises).toEqual([])

    // Next passes the form on to a server of ours.
    await testLongList(page)
  })

  test("a server goes by the host's name and calls the config for it, and a static site does neither", async () => {
    const config = `export default ({ host }) => {
      if (host === 'broken.example') throw new Error('No such shop')
      return { site: '${SHOP.site}', disallow: host === 'anna.example' ? '/a' : [] }
    }`
    const urls = ['shop.example', 'staging.shop.example', 'anna.example', 'broken.example'].map(
      (host) => `https://${host}/a`,
    )
    const { page } = await open(withServer, config, {}, queryFor(urls))
    await textOf(page, '.verdicts .badge').toBe('Allowed|Blocked|Blocked|503')
    await textOf(page, '.verdicts').toMatch(/in staging: .* staging name.*called for anna.example.*No such shop/)

    const { page: still } = await open(vite, config, {}, queryFor(urls))
    await textOf(still, '.verdicts .badge').toBe('Allowed|Allowed|Allowed|Allowed')
    await textOf(still, '.reason').toMatch(/^Tested in production: this build writes one file[^|]*$/)
  })

  test("what would stop a static site's build is an error", async () => {
    const { site, page } = await open(vite, { noindex: '/prices.pdf', sitemap: '/sitemap.xml' })
    site.write('public/prices.pdf', '%PDF')
    await textOf(page, '#problems').toMatch(
      /^This would stop the build error .*sitemap-unresolved. error .*prices.pdf.*noindex-undelivered.$/,
    )
  })

  test('the grid opens to single crawlers, and an environment shows how it differs', async () => {
    const { page } = await open(vite, SHOP, {}, '?url=/about')
    await textOf(page, 'tbody td:nth-child(3)').toMatch(/^\d+ of \d+\|No$/)
    const names = page.locator('.names').first()
    expect(await names.isVisible()).toBe(false)
    await page.getByRole('button', { name: '/', exact: true }).press('Enter')
    expect(await names.innerText()).toMatch(/Blocked Line 5 Disallow: \/\s+For GPTBot/)

    await page.getByRole('link', { name: /staging/ }).click()
    await textOf(page, '.verdicts .badge').toBe('Blocked')
    await textOf(page, '.changes').toMatch(/^Search engines, any unnamed crawler.* loses the whole site/)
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

  async function testLongList(page) {
    const urls = Array.from({ length: 30 }, (_, index) => `/basket/${'long'.repeat(200)}/${index}`)
    const blocked = () => expect.poll(() => page.locator('.verdicts .blocked').count(), SOON)
    await page.fill('[name=url]', urls.join('\n'))
    await blocked().toBe(30)
    await page.reload()
    await blocked().toBe(30)
  }

  test('a long list is tested in full, and survives a reload', async () => {
    const { page } = await open(vite, SHOP)
    await testLongList(page)
    // Playwright's fill enters the lines one by one, which is slow for so many.
    await page.locator('[name=url]').evaluate((field) => {
      field.value = '/basket/\n'.repeat(2001)
    })
    await page.getByRole('button', { name: 'Test' }).click()
    await textOf(page, '#verdicts > .warning').toBe('Only the first 2000 of your 2001 URLs are tested.')
  })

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

    site.write('robots.config.ts', configOf({ disalow: '/about' }))
    await textOf(page, '#stale').toMatch(/has errors.* disalow is not a key/)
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

  test('a whole URL is judged by its host, and an environment lists each of its differences once', async () => {
    const config = {
      site: SHOP.site,
      disallow: ['/café/', '/%FF/', '/a%E2%80%AEb/'],
      groups: [{ userAgent: 'bingbot', disallow: '/b/' }],
      mirrors: 'copy.example',
      domains: {
        'shop.example': 'production',
        'copy.example': 'production',
        '*.test.example': 'staging',
        '*': 'preview',
      },
      environments: {
        de: {
          access: 'public',
          disallow: '/größe/',
          indexing: { paths: '/danke/', except: '/danke/agb', noindex: true },
          groups: [{ userAgent: 'bingbot', disallow: '/c/' }],
        },
      },
    }
    const { page } = await open(vite, config)
    const urls = [
      'http://localhost:5173/a',
      'https://SHOP.example.:8443/a',
      '//shop.example/café/',
      '//a.test.example/a',
    ]
    await page.fill('[name=url]', [...urls, 'https://a.test.example./a', 'https://other.example/a'].join('\n'))
    await textOf(page, '.verdicts .badge').toBe('Allowed|Allowed|Blocked|Blocked|Blocked|Blocked')
    await textOf(page, '.verdicts [data-field]').toBe('staging|staging|preview')
    await textOf(page, '#problems').toMatch(/would stop the build.*domains needs a server/)
    await textOf(page, 'mark').toBe('Disallow: /caf%C3%A9/')
    await textOf(page, 'tbody th').toBe('/|/b/|/café/|/%FF/|/a%E2%80%AEb/')

    await page.fill('[name=url]', 'https://copy.example./a\n//copy.example/a')
    await textOf(page, '.verdicts small:last-child').toBe('Indexing: noindex|Indexing: noindex')

    await page.getByRole('link', { name: /^de / }).click()
    await textOf(page, '.changes dd').toBe('loses /größe/|loses /c/|added /danke/ noindex except /danke/agb')
    await textOf(page, '#file h2').toMatch(/^Against production\|robots.txt/)
    await textOf(page, '.reason').toMatch(/^Tested in de: .* though domains gives this host "production"/)
    await textOf(page, '.changes dt').toMatch(
      /^Search engines, any unnamed crawler, bingbot\|bingbot\|Indexing rules$/i,
    )
  })

  test('the grid names purposes, and keeps the focus in sight through updates', async () => {
    const paths = Array.from({ length: 40 }, (_, index) => `/old-${index}/`)
    const { site, page } = await open(vite, { disallow: paths }, { viewport: { width: 1280, height: 500 } })
    const edit = async (disallow) => {
      site.write('robots.config.ts', configOf({ disallow }))
      await textOf(page, 'tbody th').toBe(['/', ...disallow].join('|'))
    }
    const focusInSight = () =>
      page.evaluate(() => {
        const { left, top } = document.activeElement.getBoundingClientRect()
        const isInSight = document.activeElement.contains(document.elementFromPoint(left + 9, top + 2))
        return isInSight && document.activeElement.textContent
      })
    await page.getByRole('button', { name: '/old-39/' }).focus()
    for (let index = 38; index >= 10; index--) {
      await page.keyboard.press('Shift+Tab')
      expect(await focusInSight()).toBe(`/old-${index}/`)
    }

    for (const key of ['Enter', 'Tab', 'Tab', 'Enter']) await page.keyboard.press(key)
    await edit([...paths.map((path) => `/new${path}`), ...paths])
    expect(await focusInSight()).toMatch(/^For \d+ crawlers: Search · AI training/)
    await textOf(page, 'details[open]').toMatch(
      /Search: [^:]*Googlebot.* AI training: [^:]*GPTBot.*Others: any other crawler/,
    )

    await page.getByRole('button', { name: '/old-39/', exact: true }).focus()
    await edit(paths.slice(0, -1))
    expect(await focusInSight()).toBe('/old-38/')
  })

  test('the page says that its answers are old until a slow config has run with the last save', async () => {
    const waiting = []
    const cms = await mockServer((_request, response) => waiting.push(response))
    const { site, page } = await open(vite, SHOP, {}, '?url=/about')
    const save = (path) =>
      site.write(
        'robots.config.ts',
        `await fetch('${cms}')\nexport default ${JSON.stringify({ ...SHOP, disallow: path })}`,
      )
    await page.waitForSelector('[aria-busy=false]')
    save(SHOP.disallow)
    await page.getByText('may be out of date').waitFor()
    expect(await page.locator('#verdicts').evaluate((part) => getComputedStyle(part).opacity)).toBe('0.4')
    await expect.poll(() => waiting, SOON).toHaveLength(1)

    const askedAgain = page.waitForRequest((request) => request.method() === 'POST')
    save('/about')
    await askedAgain
    waiting[0].end()
    await expect.poll(() => waiting, SOON).toHaveLength(2)
    expect(await page.getByText('may be out of date').isVisible()).toBe(true)
    waiting[1].end()
    await textOf(page, '.verdicts .badge').toBe('Blocked')
    await page.getByText('may be out of date').waitFor({ state: 'hidden' })
  })

  test('next with a proxy file: a rule that is not sent is marked, and the page outlives a restart', async () => {
    const proxy = `export const proxy = ({ url }) => url.includes('/en') ? undefined : Response.redirect(new URL('/en', url))`
    const config = { ...SHOP, noindex: ['/shop/about?x=1', '/shop/thanks'], environments: { de: { access: 'public' } } }
    const site = next.site("basePath: '/shop'", {
      'robots.config.ts': configOf(config),
      'proxy.js': proxy,
    })
    const server = await site.serve(next.dev)
    const page = await browser.newPage()
    onTestFinished(() => page.close())
    expect(server.log()).toContain(`:${new URL(server.origin).port}/__robots`)
    for (const [path, env] of [
      ['/shop/__robots', 'de'],
      ['/__robots', 'production'],
    ]) {
      await page.goto(`${server.origin}${path}?${new URLSearchParams({ env, url: '/shop/about?x=1\n/shop/thanks' })}`)
      await textOf(page, '.verdicts small:last-child').toBe('Not sent: noindex|Indexing: noindex')
      await textOf(page, '#problems').toMatch(/about\?x=1" can't be delivered.*noindex-undelivered/)
    }

    await page.getByRole('button', { name: '/basket/' }).focus()
    await server.stop('SIGKILL')
    await textOf(page, '#failure').toContain('does not answer')
    expect(await page.locator('#verdicts').isVisible()).toBe(false)
    site.write('robots.config.ts', configOf({ ...SHOP, disallow: ['/basket/', '/shop/thanks'] }))
    await site.serve(next.dev)
    await textOf(page, '.verdicts .badge').toBe('Allowed|Blocked')
    await textOf(page, ':focus').toBe('/basket/')
  })

  test('a config that is broken from the start is shown once it is fixed', async () => {
    const site = vite.site('', { 'robots.config.ts': configOf({ disalow: '/a/' }) })
    const { page } = await visit(await site.serve(vite.dev))
    await textOf(page, '#problems').toContain('Did you mean "disallow"?')
    site.write('robots.config.ts', configOf(SHOP))
    await textOf(page, '.file').toContain('/basket/')
  })
})
