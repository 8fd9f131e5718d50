import { describe, expect, test } from 'vitest'
import { BUILDS, siteFor } from './support/bundlers.js'
import { CLOSED, SHOP_FILE } from './support/frameworks.js'
import { configOf } from './support/site.js'

describe.each(Object.entries(BUILDS))('%s', (name, script) => {
  test('writes the file of the environment, and keeps it on a mistake', async () => {
    const site = siteFor(name, script)
    expect((await site.succeed('node build.js')).output).toContain('robots.txt for production')
    expect(site.read('dist/robots.txt')).toBe(SHOP_FILE)
    await site.succeed('node build.js', { VERCEL_ENV: 'preview' })
    site.write('robots.config.ts', configOf({ disallow: 'x' }))
    expect(await site.fail('node build.js')).toContain('[path-relative]')
    expect(site.read('dist/robots.txt')).toMatch(CLOSED)
    site.write('robots.config.ts', configOf({ noindex: true }))
    expect(await site.fail('node build.js')).toContain('[noindex-undelivered]')
  })
})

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
  site.write('robots.config.ts', configOf({ noindex: true }))
  expect(await site.fail('node build.js')).toContain('[noindex-undelivered]')
})
