// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these are the lines of .env files
import { expect, test } from 'vitest'
import { astro, vite } from './support/frameworks.js'
import { cli, createSite } from './support/site.js'

const FILES = {
  '.env': [
    'T_CHAIN=${T_MIDDLE}x',
    'T_MIDDLE=${T_END}y',
    'T_END=g',
    'T_FROM_LOCAL=$T_ORDER/a',
    'T_FROM_REAL=$T_REAL/a',
    'T_REAL=file',
    'T_EMPTIED=full',
    'T_DEFAULT=${T_END:-other}',
    'T_MISSING=${T_NONE:-other}',
    'T_PRICE=\\$5',
  ].join('\r\n'),
  '.env.local': 'T_ORDER=local\nT_FROM_BASE=${T_END}z\nT_EMPTIED=',
  '.env.production': 'T_ORDER=production',
  '.env.test': 'T_ORDER=test',
}
const print = (variables) =>
  `console.error(JSON.stringify(Object.entries(${variables}).filter(([name]) => name.startsWith('T_')).sort()))`
const NEXT_LOADER = `import next from '@next/env'\n${print("next.loadEnvConfig('.').combinedEnv")}`

test.each([
  ['next', {}, NEXT_LOADER],
  ['next', { NODE_ENV: 'test' }, NEXT_LOADER],
  ['vite', {}, `import { loadEnv } from 'vite'\n${print("loadEnv('production', '.', '')")}`],
])('the commands read .env files as %s does, with %j', async (framework, more, loader) => {
  const site = createSite({
    ...FILES,
    [`${framework}.config.js`]: '',
    'loader.js': loader,
    'robots.config.js': `export default ({ env }) => { ${print('env')}; return {} }`,
  })
  const seenBy = async (command) =>
    JSON.parse((await site.succeed(command, { T_REAL: 'real', ...more })).stderr.split('\n')[0])
  const expected = await seenBy('node loader.js')
  expect(expected).toContainEqual(['T_CHAIN', 'gyx'])
  expect(await seenBy(`${cli} build`)).toEqual(expected)
})

const READS_PROCESS = {
  '.env': 'HIDDEN=base\nVERCEL=1\nVERCEL_ENV=preview',
  '.env.production': 'HIDDEN=mode',
  'hidden.js': "export const hidden = ['', process.env.NODE_ENV ?? 'none', process.env.HIDDEN ?? 'none'].join('/')",
  'robots.config.ts': "import { hidden } from './hidden.js'\nexport default { disallow: hidden }",
}

test.each([
  ['next', '/production/mode'],
  ['nuxt', '/production/base'],
  ['@react-router/dev', '/production/mode'],
  ['webpack', '/none/none'],
])("with %s, the commands give a config's imports the process.env of the build", async (dependency, path) => {
  const manifest = JSON.stringify({ type: 'module', devDependencies: { [dependency]: '*' } })
  const site = createSite({
    ...READS_PROCESS,
    'package.json': manifest,
    'live.txt': `User-agent: *\nDisallow: ${path}\n`,
  })
  expect((await site.succeed(`${cli} build`)).stdout).toBe(site.read('live.txt'))
  await site.succeed(`${cli} diff live.txt`)
})

test.each(Object.entries({ vite, astro }))('the commands and a build by %s agree on process.env', async (_, tool) => {
  const site = tool.site('', READS_PROCESS)
  await site.succeed(tool.build)
  expect(site.read(tool.file)).toContain('Disallow: /production/none')
  expect((await site.succeed(`${cli} build`)).stdout).toBe(site.read(tool.file))
})

test("from a monorepo's root, --config brings the .env files of that site", async () => {
  const inSite = Object.entries({ ...READS_PROCESS, 'next.config.js': '' }).map(([name, text]) => [`web/${name}`, text])
  const site = createSite(Object.fromEntries(inSite))
  expect((await site.succeed(`${cli} build --config web/robots.config.ts`)).stdout).toContain('/production/mode')
})

test('in Nuxt, a reference to a variable that is not set stays as text', async () => {
  const site = createSite({
    'nuxt.config.ts': '',
    '.env': 'HIDDEN=/${B}$NONE/${NONE:-c}\nB=b',
    'robots.config.js': `export default ({ env }) => { console.error(env.HIDDEN); return {} }`,
  })
  expect((await site.succeed(`${cli} build`)).stderr).toMatch(/^\/b\$NONE\/c\n/)
})

test("in Nuxt, ROBOTS_ENV counts in a file that Nuxt doesn't read, and nothing else there does", async () => {
  const site = createSite({
    'package.json': '{ "type": "module", "dependencies": { "nuxt": "*" } }',
    'nuxt.config.ts': '',
    'robots.config.js': "export default ({ env }) => ({ comment: env.NOTE ?? 'unset' })",
    '.env.local': 'ROBOTS_ENV=staging\nNOTE=local',
  })
  expect((await site.succeed(`${cli} build`)).stdout).toMatch(/^# unset\n# This deployment is not production/)
})
