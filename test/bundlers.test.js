import { expect, test } from 'vitest'
import { BUILDS, expectToBuild, siteFor } from './support/bundlers.js'
import { SHOP_FILE } from './support/frameworks.js'
import { configOf, UNLISTED } from './support/site.js'

test.each(Object.entries(BUILDS))('%s writes the file of the environment, and keeps it on a mistake', (name, script) =>
  expectToBuild(siteFor(name, script)),
)

test('esbuild with write: false hands the file over, and writes nothing', async () => {
  const site = siteFor(
    'esbuild',
    `import { build } from 'esbuild'
    const { outputFiles } = await build({ entryPoints: ['main.js'], outdir: 'dist', write: false, plugins })
    process.stdout.write(outputFiles.find(({ path }) => path.endsWith('robots.txt')).text)`,
  )
  expect([(await site.succeed('node build.js')).stdout, site.has('dist')]).toEqual([
    expect.stringContaining(SHOP_FILE),
    false,
  ])
})

test.each([
  [
    'esbuild',
    "import { build } from 'esbuild'\nawait build({ entryPoints: ['main.js'], outdir: 'dist', write: false, plugins })",
  ],
  ['rollup', "import { rollup } from 'rollup'\nawait (await rollup({ input: 'main.js', plugins })).generate({})"],
  [
    'vite',
    "import { build } from 'vite'\nawait build({ plugins, build: { write: false, rolldownOptions: { input: 'main.js' } } })",
  ],
])('%s in memory logs its environment, and refuses a noindex', async (name, script) => {
  const site = siteFor(name, script)
  expect((await site.succeed('node build.js')).output).toContain('robots.txt for production')
  site.write('robots.config.ts', configOf({ ...UNLISTED, noindex: true }))
  expect(await site.fail('node build.js')).toContain('[noindex-undelivered]')
})

test.each([
  ['rollup -c build.js', "export default { input: 'main.js', output: { dir: 'dist' }, plugins }"],
  ['vite build -c build.js', 'export default { plugins }'],
])('%s prints a mistake once, and ends with its fix', async (command, script) => {
  const site = siteFor(command.split(' ')[0], script)
  site.write('robots.config.ts', configOf({ disalow: '/a' }))
  const output = await site.fail(command)
  expect(output.match(/\[unknown-key\]/g)).toHaveLength(1)
  expect(output.trimEnd()).toMatch(/Did you mean "disallow"\?$/)
})
