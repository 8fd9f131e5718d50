import { existsSync, readFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { expect, test } from 'vitest'
import { diagnosticsPage, PAGE } from '../scripts/diagnostics-page.js'
import { fencesIn, isConfig, isOutput, PAGES, textOf, VARIABLES, withOutputs } from '../scripts/doc-examples.js'
import { cli, createSite, repository } from './support/site.js'

const examples = PAGES.flatMap((page) =>
  fencesIn(textOf(page)).flatMap((fence, index, all) =>
    fence.info === 'ts' ? { ...fence, page, index, next: all[index + 1] } : [],
  ),
)
const configs = examples.filter(isConfig)

test.each(PAGES)('each config of %s stands beside its real output', async (page) => {
  expect(configs.filter((each) => each.page === page && !(each.next && isOutput(each.next)))).toEqual([])
  expect(textOf(page)).toBe(await withOutputs(textOf(page)))
})

test("the README and the changelog have the package's version", () => {
  const { version } = JSON.parse(textOf('package.json'))
  for (const [tarball] of textOf('README.md').matchAll(/robotsmith-\S+\.tgz/g))
    expect(tarball).toBe(`robotsmith-${version}.tgz`)
  expect(/^## (\d.*)/m.exec(textOf('CHANGELOG.md'))[1]).toBe(version)
})

test('the diagnostics page is what `npm run docs` writes', () => {
  expect(readFileSync(PAGE, 'utf8')).toBe(diagnosticsPage())
})

test('a code without a comment stops the diagnostics page', () => {
  const codes = "interface ErrorCodes {\n  'new-code': true\n}"
  expect(() => diagnosticsPage(() => codes)).toThrow('"new-code" needs')
})

test.each(configs.filter(({ next }) => next?.info !== 'text error'))(
  'config $index of $page passes its checks with no warning',
  async ({ page, code }) => {
    if (page === 'docs/recipes.md') expect(code).toContain('expect:')
    await createSite({ 'robots.config.ts': code }).succeed(`${cli} check --strict`, VARIABLES)
  },
)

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

test.each([...PAGES, 'CHANGELOG.md', 'CONTRIBUTING.md'])('the links of %s lead somewhere', (page) => {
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
