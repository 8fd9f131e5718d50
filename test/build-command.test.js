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
  ['robots.config.mts', "const path: string = '/x'\nexport default { disallow: path }"],
  ['robots.config.cts', "export = { disallow: '/x' }"],
  ['robots.config.js', "\uFEFFexport default async () => ({ disallow: ' /x ' })\r\n"],
  ['robots.config.mjs', "export default await Promise.resolve({ disallow: '/x' })"],
  ['robots.config.cjs', "module.exports = require('robotsmith').defineConfig({ disallow: '/x' })"],
  ['robots.config.json', '\uFEFF{ "disallow": "/x" }'],
])('reads %s', async (name, content) => {
  expect((await createSite({ [name]: content }).succeed(`${cli} build`)).stdout).toBe('User-agent: *\nDisallow: /x\n')
})

test("follows tsconfig's paths, and does without a tsconfig that can't be read", async () => {
  const site = createSite({
    'tsconfig.json': '{ "compilerOptions": { "paths": { "@/*": ["./src/*"] } } }',
    'src/paths.ts': "export const paths = '/x'",
    'robots.config.ts': "import { paths } from '@/paths'\nexport default { disallow: paths }",
  })
  expect((await site.succeed(`${cli} build`)).stdout).toContain('/x')
  site.write('tsconfig.json', '{ "extends": "./.generated/tsconfig.json" }')
  site.write('robots.config.ts', configOf(SHOP))
  expect((await site.succeed(`${cli} build`)).stdout).toBe(SHOP_FILE)
})

test.each([
  ['a mistake', configOf({ disallow: 'admin' }), 'path-relative'],
  ['a syntax error', 'export default {{', 'config-failed'],
  ['an empty file', '', 'no default export'],
  ['a named export', 'export const config = {}', 'no default export'],
  ['an undefined export', 'export default undefined', 'config'],
  ['a missing import', "import './gone'\nexport default {}", 'gone'],
  ['a config that throws', "export default () => { throw new Error('no CMS') }", 'no CMS'],
  ['a config that returns nothing', 'export default () => {}', 'is undefined'],
  ['a config that never resolves', 'export default () => new Promise(() => {})', 'did not resolve'],
])('%s fails with no stack, and keeps the old file', async (_, config, cause) => {
  const site = createSite({ 'robots.config.ts': config, 'robots.txt': 'old' })
  const { status, stderr } = await site.run(`${cli} build --out robots.txt`)
  expect([status, site.read('robots.txt')]).toEqual([1, 'old'])
  expect(stderr).toContain(cause)
  expect(stderr).not.toMatch(STACK_FRAME)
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
