import { expect, test } from 'vitest'
import { CLOSED, SHOP, SHOP_FILE, STACK_FRAME } from './support/frameworks.js'
import { cli, configOf, createSite } from './support/site.js'

test('prints the file, or writes it', async () => {
  const site = createSite({ 'robots.config.ts': configOf(SHOP) })
  expect(await site.run(`${cli} build`)).toMatchObject({
    status: 0,
    stdout: SHOP_FILE,
    stderr: expect.stringMatching(/for production/),
  })
  expect(await site.run(`${cli} build --env staging --out a/b/robots.txt`)).toMatchObject({ status: 0, stdout: '' })
  expect(site.read('a/b/robots.txt')).toMatch(CLOSED)
})

test.each([
  ['a mistake', configOf({ disallow: 'admin' }), 'path-relative'],
  ['an undefined rule', 'export default { disallow: {}.hiden }', "can't be undefined"],
  ['process.exit', 'try { process.exit(0) } catch {}\nexport default {}', 'process.exit'],
  ['process.exit in a function', 'export default async () => { await 0; process.exit(0) }', 'process.exit'],
  ['process.exit in a getter', 'export default { get disallow() { process.exit(0) } }', '[config-failed]'],
  ['a config that never resolves', 'export default () => new Promise(() => {})', 'did not finish'],
])('%s fails with no stack, and keeps the old file', async (_, config, cause) => {
  const site = createSite({ 'robots.config.ts': config, 'robots.txt': 'old' })
  const { status, stderr } = await site.run(`${cli} build --out robots.txt`)
  expect([status, site.read('robots.txt')]).toEqual([1, 'old'])
  expect(stderr).toContain(cause)
  expect(stderr).not.toMatch(STACK_FRAME)
})

test("nothing of Node's is replaced while the config runs", async () => {
  const site = createSite({
    'keep.cjs': `globalThis.own = () => [require('node:fs').readFileSync, process.exit, process.env, process.stdout.write]
      globalThis.before = own()`,
    'robots.config.js': "export default { disallow: '/' + own().every((each, n) => each === before[n]) }",
  })
  expect((await site.succeed(`${cli} build`, { NODE_OPTIONS: '--require ./keep.cjs' })).stdout).toContain('/true')
})

test('wrong usage, no config and two configs exit with 2', async () => {
  const site = createSite({ 'robots.config.ts': configOf({}) })
  for (const args of [
    '',
    'biuld',
    'build --evn x',
    'build extra',
    'build --env',
    'build --env ""',
    'build --config gone.ts',
  ])
    expect((await site.run(`${cli} ${args}`)).status, args).toBe(2)
  site.write('robots.config.json', '{}')
  expect(await site.run(`${cli} build`)).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/robots\.config\.ts, robots\.config\.json/),
  })
})

test("a site in the project's own folder leaves out node_modules, and a link that loops", async () => {
  const site = createSite({
    'robots.config.json': '{ "noindex": "/*a.html" }',
    'a.html': '<title>A</title>',
    'node_modules/a/a.html': '<p>',
  })
  await site.succeed(`ln -s loop loop && ${cli} build --out ./`)
  expect([site.read('a.html'), site.read('node_modules/a/a.html')]).toEqual([expect.stringContaining('noindex'), '<p>'])
})

test('a .env file counts', async () => {
  const site = createSite({ 'robots.config.json': '{}', '.env': 'export APP_ENV=staging' })
  expect((await site.succeed(`${cli} build`)).stdout).toMatch(CLOSED)
  expect((await site.succeed(`${cli} test /`)).stdout).toContain('blocked')
})

test("diff compares production's file, in a pull request too", async () => {
  const site = createSite({ 'robots.config.ts': configOf(SHOP), 'old.txt': SHOP_FILE })
  await site.succeed(`${cli} diff old.txt`, { GITHUB_REF: 'refs/pull/1/merge' })
  await site.fail(`${cli} diff old.txt`, { ROBOTS_ENV: 'preview' })
})

test.each([
  [{ disallow: '/' }, 'search-blocked'],
  [{ groups: { userAgent: 'bingbot', disallow: '/$' } }, 'search-blocked'],
  [{ indexing: { userAgent: 'Googlebot', noindex: true } }, 'search-noindexed'],
])('%j stops every build and check until it is said to be meant, but no command that reads', async (rules, code) => {
  const config = { ...rules, environments: { de: { access: 'public' } } }
  const site = createSite({ 'robots.config.json': JSON.stringify(config) })
  for (const command of ['build', 'build --env preview', 'build --env de', 'check'])
    expect(await site.fail(`${cli} ${command}`)).toMatch(new RegExp(`ROBOTS_ENV.*'${code}': 'off'`, 's'))
  await site.succeed(`${cli} test /`)
  site.write('robots.config.json', JSON.stringify({ ...config, lint: { [code]: 'warning' } }))
  expect((await site.succeed(`${cli} build`)).stderr).toContain(`[${code}]`)
})

test("what import writes goes through the project's formatter", async () => {
  const site = createSite({ '.git/HEAD': '', 'biome.json': '{}', 'old.txt': SHOP_FILE })
  await site.succeed(`${cli} import old.txt --out robots.config.ts`)
  expect(site.read('robots.config.ts')).toContain('from "robotsmith";')
})
