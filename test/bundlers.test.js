import { describe, expect, test } from 'vitest'
import { CLOSED, SHOP, SHOP_FILE } from './support/frameworks.js'
import { configOf, createSite } from './support/site.js'

const COMPILE = `compile({ mode: 'production', entry: './main.js', plugins }, (error, stats) => {
  if (error || stats.hasErrors()) { console.error(String(error ?? stats)); process.exitCode = 1 } })`
const BUILDS = {
  webpack: `import compile from 'webpack'\n${COMPILE}`,
  rspack: `import { rspack as compile } from '@rspack/core'\n${COMPILE}`,
  rollup:
    "import { rollup } from 'rollup'\nawait (await rollup({ input: 'main.js', plugins })).write({ file: 'dist/main.js' })",
  rolldown: "import { build } from 'rolldown'\nawait build({ input: 'main.js', plugins, output: { dir: 'dist' } })",
  esbuild:
    "import { build } from 'esbuild'\nawait build({ entryPoints: ['main.js'], outfile: 'dist/main.js', plugins })",
}

const siteFor = (name, script) =>
  createSite({
    'robots.config.ts': configOf(SHOP),
    'main.js': 'console.log(1)',
    'build.js': `import robots from 'robotsmith/${name}'\nconst plugins = [robots()]\n${script}`,
  })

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
  expect([(await site.succeed('node build.js')).stdout, site.has('dist')]).toEqual([SHOP_FILE, false])
})
