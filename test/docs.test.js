import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { diagnosticsPage, PAGE } from '../scripts/diagnostics-page.js'
import { cli, createSite, repository } from './support/site.js'

const pages = [
  'README.md',
  ...readdirSync(join(repository, 'docs'))
    .filter((name) => name.endsWith('.md'))
    .map((name) => `docs/${name}`),
]
const textOf = (page) => readFileSync(join(repository, page), 'utf8')
const examples = pages.flatMap((page) =>
  [...textOf(page).matchAll(/^```ts\n(.*?)^```/gms)].map(([, code], index) => ({ page, index, code })),
)
const configs = examples.filter(
  ({ code }) => code.includes("from 'robotsmith'") && code.includes('export default defineConfig'),
)

test('the diagnostics page is what `npm run docs` writes', () => {
  expect(readFileSync(PAGE, 'utf8')).toBe(diagnosticsPage())
})

test.each(configs)('config $index of $page passes its checks with no warning', async ({ page, code }) => {
  if (page === 'docs/recipes.md') expect(code).toContain('expect:')
  await createSite({ 'robots.config.ts': code }).succeed(`${cli} check --strict`, {
    PUBLIC_URL: 'https://shop.example',
  })
})
