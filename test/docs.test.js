import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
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

test('every TypeScript example type-checks, and a misspelt key does not', async () => {
  // Two folders down, as app/robots.txt/route.ts is.
  const files = Object.fromEntries(
    examples.map(({ page, index, code }) => [`app/examples/${page.replace(/\W/g, '-')}-${index}.ts`, code]),
  )
  const compilerOptions = {
    strict: true,
    noEmit: true,
    skipLibCheck: true,
    target: 'esnext',
    module: 'preserve',
    types: ['node'],
  }
  const site = createSite({
    ...files,
    'robots.config.ts': configs[0].code,
    'tsconfig.json': JSON.stringify({ compilerOptions }),
  })
  await site.succeed('tsc')
  site.write('robots.config.ts', configs[0].code.replace('disallow', 'disalow'))
  expect(await site.fail('tsc')).toContain("Did you mean to write 'disallow'?")
})

test.each([...pages, 'CONTRIBUTING.md'])('the links of %s lead somewhere', (page) => {
  const broken = [...textOf(page).matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g)].filter(([, file, anchor]) => {
    const target = file ? join(dirname(page), file) : page
    if (!existsSync(join(repository, target))) return true
    const anchors = anchor
      ? [...textOf(target).matchAll(/^#+ (.*)/gm)].map(([, title]) =>
          title
            .toLowerCase()
            .replace(/[^\w -]/g, '')
            .replaceAll(' ', '-'),
        )
      : ['']
    return !anchors.includes(anchor)
  })
  expect(broken.map(([link]) => link)).toEqual([])
})
