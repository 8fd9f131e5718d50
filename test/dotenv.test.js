import { expect, test } from 'vitest'
import { astro, vite } from './support/frameworks.js'
import { cli, createSite } from './support/site.js'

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
  if (dependency === 'next') await site.succeed(`${cli} diff live.txt`)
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

test.each([
  [{ '.env': 'APP_ENV=development', 'web/.env.production': 'APP_ENV=production' }, 'production'],
  [{ 'web/.env': 'APP_ENV=development', 'web/.env.production': 'APP_ENV=production' }, 'production'],
  [{ 'web/.env.development': 'APP_ENV=development' }, 'development'],
])('in CI, APP_ENV=development beside %j builds %s', async (files, name) => {
  const site = createSite({ ...files, 'web/robots.config.json': '{}' })
  const { stderr } = await site.succeed(`cd web && ${cli} build`, { CI: 'true', APP_ENV: 'development' })
  expect(stderr).toContain(`robots.txt for ${name}`)
})
