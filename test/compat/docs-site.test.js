import { cpSync, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { launch } from '../support/browser.js'
import { createSite, repository } from '../support/site.js'
import { install, outside } from './install.js'
import { pinned } from './versions.js'

const { scripts } = JSON.parse(readFileSync(join(repository, 'package.json'), 'utf8'))

async function copyOfTheDocs() {
  const site = createSite({}, outside())
  for (const name of ['README.md', 'CHANGELOG.md', 'CONTRIBUTING.md', 'docs'])
    cpSync(join(repository, name), join(site.root, name), { recursive: true })
  await install(site, 'vitepress')
  return site
}

test('`npm run docs:build` uses the VitePress that is tested here', () => {
  expect(scripts['docs:build']).toBe(`npx --yes ${pinned('vitepress')} build docs`)
})

test('the docs build as a site with a sidebar, search and a robots.txt', async () => {
  const site = await copyOfTheDocs()
  await site.succeed('vitepress build docs')
  const server = await site.serve('vitepress preview docs --port $PORT')
  expect(await server.robots()).toBe('User-agent: *\nAllow: /\n')
  expect((await server.get('/CONTRIBUTING.html')).text).toMatch(/<meta[^>]+noindex/)

  const browser = await launch()
  onTestFinished(() => browser.close())
  const page = await browser.newPage()
  await page.goto(`${server.origin}/docs/hide-staging.html`)
  await page.getByRole('link', { name: 'the closed file' }).click()
  await page.getByRole('heading', { name: 'Do I need to set anything?' }).waitFor()

  const listed = await page.locator('.VPSidebar a').evaluateAll((links) => links.map((link) => link.pathname))
  const pages = readdirSync(join(repository, 'docs')).filter((name) => name.endsWith('.md'))
  expect(listed).toEqual(expect.arrayContaining(pages.map((name) => `/docs/${name.replace(/md$/, 'html')}`)))

  await page.getByRole('button', { name: 'Search' }).click()
  await page.getByRole('searchbox').fill('robots.txt is 404')
  await page.locator('a.result[href="/docs/troubleshooting.html#robotstxt-is-404"]').click()
  await page.locator('h2#robotstxt-is-404').waitFor()
})

test('a dead link fails the build of the docs', async () => {
  const site = await copyOfTheDocs()
  site.write('docs/limits.md', '[Gone](gone.md)')
  expect(await site.fail('vitepress build docs')).toMatch(/dead link \S*gone/)
})
