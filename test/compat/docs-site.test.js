import { cpSync, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, onTestFinished, test } from 'vitest'
import { launch } from '../support/browser.js'
import { createSite, repository, sharedSite } from '../support/site.js'
import { install, outside } from './install.js'
import { pinned } from './versions.js'

const { scripts } = JSON.parse(readFileSync(join(repository, 'package.json'), 'utf8'))

const pages = readdirSync(join(repository, 'docs'))
  .filter((name) => name.endsWith('.md') && name !== 'index.md')
  .map((name) => `/docs/${name.replace(/md$/, 'html')}`)

/** As WCAG defines it, for a colour such as `rgb(1, 2, 3)`. */
function luminanceOf(colour) {
  const [red, green, blue] = colour
    .match(/\d+/g)
    .map((value) => (value <= 10 ? value / 255 / 12.92 : ((value / 255 + 0.055) / 1.055) ** 2.4))
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue
}

async function copyOfTheDocs(options) {
  const site = createSite({}, { ...outside(), ...options })
  for (const name of ['README.md', 'CHANGELOG.md', 'CONTRIBUTING.md', 'docs'])
    cpSync(join(repository, name), join(site.root, name), { recursive: true })
  await install(site, 'vitepress')
  return site
}

test('`npm run docs:build` uses the VitePress that is tested here', () => {
  expect(scripts['docs:build']).toBe(`npx --yes ${pinned('vitepress')} build docs`)
})

describe('the built site', () => {
  const unbreakable = 'x'.repeat(200)
  const built = sharedSite(async (options) => {
    const site = await copyOfTheDocs(options)
    site.write(
      'docs/long-lines.md',
      ['```text', unbreakable, '```', '', '| Key | Meaning |', '| --- | --- |', `| \`${unbreakable}\` | A key |`].join(
        '\n',
      ),
    )
    await site.succeed('vitepress build docs')
    return site
  })

  async function visit() {
    const server = await (await built()).serve('vitepress preview docs --port $PORT')
    const browser = await launch()
    onTestFinished(() => browser.close())
    return { server, page: await browser.newPage({ baseURL: server.origin }) }
  }

  const pathsOf = (links) => links.evaluateAll((all) => all.map((link) => link.pathname))

  test('has a sidebar, search and a robots.txt', async () => {
    const { server, page } = await visit()
    expect(await server.robots()).toBe('User-agent: *\nAllow: /\n')
    expect((await server.get('/CONTRIBUTING.html')).text).toMatch(/<meta[^>]+noindex/)

    await page.goto('/README.html')
    expect(await pathsOf(page.locator('.VPSidebar a'))).toEqual(expect.arrayContaining(['/README.html', ...pages]))

    await page.getByRole('button', { name: 'Search' }).click()
    await page.getByRole('searchbox').fill('robots.txt is 404')
    await page.locator('a.result[href="/docs/troubleshooting.html#robotstxt-is-404"]').click()
    await page.locator('h2#robotstxt-is-404').waitFor()
  })

  test.each([
    ['ChatGPT', 'block-ai-crawlers'],
    ['OpenAI', 'block-ai-crawlers'],
    ['deindex', 'keep-a-page-out-of-google|hide-staging'],
    ['noindex', 'keep-a-page-out-of-google|hide-staging|crawling-and-indexing|noindex'],
  ])('the search for %s leads first to %s', async (word, names) => {
    const { page } = await visit()
    await page.goto('/README.html')
    await page.getByRole('button', { name: 'Search' }).click()
    await page.getByRole('searchbox').fill(word)
    expect(await page.locator('a.result').first().getAttribute('href')).toMatch(new RegExp(`^/docs/(${names})\\.html`))
  })

  test('comments in code have a contrast of 4.5 in the dark', async () => {
    const { page } = await visit()
    await page.emulateMedia({ colorScheme: 'dark' })
    await page.goto('/docs/frameworks.html')
    const colours = await page
      .getByText('// next.config.ts')
      .evaluate((comment) => [
        getComputedStyle(comment).color,
        getComputedStyle(comment.closest('[class*="language-"]')).backgroundColor,
      ])
    const [text, background] = colours.map(luminanceOf)
    expect((text + 0.05) / (background + 0.05)).toBeGreaterThan(4.5)
  })

  test('has a home page, an icon and top navigation', async () => {
    const { server, page } = await visit()
    await page.goto('/')
    expect(await page.locator('.VPHero h1').innerText()).toContain('robots.txt')
    expect(await page.locator('link[rel=icon]').getAttribute('href')).toBe('/icon.svg')
    expect(await page.locator('img.logo').evaluate((logo) => logo.decode().then(() => logo.src))).toMatch(/icon\.svg$/)
    expect(await pathsOf(page.locator('.VPNavBarMenu a'))).toContain('/docs/getting-started.html')

    // VitePress doesn't look for dead links among the buttons, the features or the navigation.
    for (const path of new Set(await pathsOf(page.locator('a[href]'))))
      expect((await server.get(path)).status, path).toBe(200)

    await page.getByRole('link', { name: 'Overview' }).click()
    await page.locator('h2#docs').waitFor()
  })

  test('cuts off no code and no table, on a desktop or on a phone', async () => {
    const { page } = await visit()
    for (const path of [
      '/',
      '/README.html',
      '/CHANGELOG.html',
      '/CONTRIBUTING.html',
      '/docs/long-lines.html',
      ...pages,
    ]) {
      expect((await page.goto(path)).status(), path).toBe(200)
      for (const width of [1280, 390]) {
        await page.setViewportSize({ width, height: 800 })
        const scrolling = await page
          .locator('html, div[class*="language-"], pre, table')
          .evaluateAll((all) =>
            all.filter((each) => each.scrollWidth > each.clientWidth).map((each) => each.textContent.slice(0, 80)),
          )
        expect.soft(scrolling, `${path} at ${width} px`).toEqual([])
      }
    }
  })
})

test('a dead link fails the build of the docs', async () => {
  const site = await copyOfTheDocs()
  site.write('docs/recipes.md', '[Gone](gone.md)')
  expect(await site.fail('vitepress build docs')).toMatch(/dead link \S*gone/)
})
