import { expect } from 'vitest'
import { CLOSED, SHOP, SHOP_FILE } from './frameworks.js'
import { configOf, createSite, UNLISTED } from './site.js'

const COMPILE = `compile({ mode: 'production', entry: './main.js', plugins }, (error, stats) => {
  if (error || stats.hasErrors()) { console.error(String(error ?? stats)); process.exitCode = 1 } })`
export const BUILDS = {
  webpack: `import compile from 'webpack'\n${COMPILE}`,
  rspack: `import { rspack as compile } from '@rspack/core'\n${COMPILE}`,
  rollup:
    "import { rollup } from 'rollup'\nawait (await rollup({ input: 'main.js', plugins })).write({ file: 'dist/main.js' })",
  rolldown:
    "import { rolldown } from 'rolldown'\nawait (await rolldown({ input: 'main.js', plugins })).write({ dir: 'dist' })",
  esbuild:
    "import { build } from 'esbuild'\nawait build({ entryPoints: ['main.js'], outfile: 'dist/main.js', plugins })",
}

export const siteFor = (name, script, where = undefined) =>
  createSite(
    {
      'robots.config.ts': configOf(SHOP),
      'main.js': 'console.log(1)',
      'build.js': `import robots from 'robotsmith/${name}'\nconst plugins = [robots()]\n${script}`,
    },
    where,
  )

/** The first mistake is found as a build starts, and the second as it ends. */
export async function expectToBuild(site) {
  expect((await site.succeed('node build.js')).output).toContain('robots.txt for production')
  expect(site.read('dist/robots.txt')).toBe(SHOP_FILE)
  await site.succeed('node build.js', { VERCEL_ENV: 'preview' })
  site.write('robots.config.ts', configOf({ disallow: 'x' }))
  expect(await site.fail('node build.js')).toContain('[path-relative]')
  expect(site.read('dist/robots.txt')).toMatch(CLOSED)
  site.write('robots.config.ts', configOf({ ...UNLISTED, noindex: true }))
  expect(await site.fail('node build.js')).toContain('[noindex-undelivered]')
}
