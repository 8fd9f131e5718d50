import { SHOP } from './frameworks.js'
import { configOf, createSite } from './site.js'

const COMPILE = `compile({ mode: 'production', entry: './main.js', plugins }, (error, stats) => {
  if (error || stats.hasErrors()) { console.error(String(error ?? stats)); process.exitCode = 1 } })`
export const BUILDS = {
  webpack: `import compile from 'webpack'\n${COMPILE}`,
  rspack: `import { rspack as compile } from '@rspack/core'\n${COMPILE}`,
  rollup:
    "import { rollup } from 'rollup'\nawait (await rollup({ input: 'main.js', plugins })).write({ file: 'dist/main.js' })",
  rolldown: "import { build } from 'rolldown'\nawait build({ input: 'main.js', plugins, output: { dir: 'dist' } })",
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
