// The built loader runs in this process. It is required, because Vitest would otherwise take over its imports.
import { createRequire } from 'node:module'
import { expect, onTestFinished, test, vi } from 'vitest'
import { createSite } from './support/site.js'

const require = createRequire(import.meta.url)
const { generate } = require('../dist/index.js')
const { loadConfig } = require('../dist/node.js')

const textOf = async ({ root }) => generate((await loadConfig({ root })).config, { environment: 'production' }).text
const fileOf = (...paths) => `User-agent: *\n${paths.map((path) => `Disallow: ${path}\n`).join('')}`

test.each([
  ['robots.config.mts', "const path: string = '/x'\nexport default { disallow: path }"],
  ['robots.config.cts', "export = { disallow: '/x' }"],
  ['robots.config.js', "\uFEFFexport default async () => ({ disallow: ' /x ' })\r\n"],
  ['robots.config.mjs', "export default await Promise.resolve({ disallow: '/x' })"],
  ['robots.config.cjs', "module.exports = require('robotsmith').defineConfig({ disallow: '/x' })"],
  [
    'robots.config.ts',
    "import { RobotsConfig } from 'robotsmith'\nconst config: RobotsConfig = { disallow: '/x' }\nexport { config as default }",
  ],
  ['robots.config.ts', "class Base { get disallow() { return '/x' } }\nexport default new (class extends Base {})()"],
  ['robots.config.cjs', "if (true) module.exports = { disallow: '/x' }"],
  ['robots.config.json', '\uFEFF{ "disallow": "/x" }'],
  ['robots.config.ts', "export default { disallow: [...new Set<string>(['/x'])] }"],
  ['robots.config.ts', "enum Path { X = '/x' }\nexport default { disallow: Path.X }"],
  ['robots.config.js', "import 'server-only'\nexport default { disallow: '/x' }"],
  ['robots.config.js', "export default { disallow: require('node:path').posix.join('/', 'x') }"],
  ['robots.config.js', "export default { disallow: import.meta.url.startsWith('file:') ? '/x' : '/y' }"],
])('reads %s', async (name, content) => {
  expect(await textOf(createSite({ [name]: content }))).toBe(fileOf('/x'))
})

test('an empty config that is exported allows everything', async () => {
  expect(await textOf(createSite({ 'robots.config.cjs': 'module.exports = {}' }))).toBe('User-agent: *\nAllow: /\n')
})

test.each([
  ['a syntax error', 'export default {{', 'config-failed'],
  ['an empty file', '', 'no default export'],
  ['a named export', 'export const config = {}', 'no default export'],
  ['a commented-out export', 'const a = {}\n// export default a\n/*\nmodule.exports = a\n*/', 'no default export'],
  ['an undefined export', 'export default undefined', 'is undefined'],
  ['a missing import', "import './gone'\nexport default {}", 'gone'],
  ['Latin-1', Buffer.from("export default { disallow: '/café' }", 'latin1'), 'UTF-8'],
  ['UTF-16', Buffer.from('\ufeffexport default {}', 'utf16le'), 'UTF-8'],
  ['an import in Latin-1', "import { PATH } from './latin.js'\nexport default { disallow: PATH }", 'UTF-8'],
  ['a getter that throws', "export default { get disallow() { throw new Error('no CMS') } }", 'no CMS [config-failed]'],
  ['a function that throws', "export default () => { throw new Error('no CMS') }", 'no CMS'],
  ['a function that returns nothing', 'export default () => {}', 'is undefined'],
])('a config with %s fails', async (_, config, cause) => {
  const latin = Buffer.from("export const PATH = '/café'", 'latin1')
  await expect(textOf(createSite({ 'robots.config.ts': config, 'latin.js': latin }))).rejects.toThrow(cause)
})

test.each([
  [
    'ts',
    "export default {\n  disallow: '/a',\n  disallow: '/b',\n}",
    '"disallow" on line 3 would replace the one on line 2',
  ],
  ['js', "\uFEFFexport default {\r\n  'block' : 'GPTBot',\r\n  block: 'CCBot',\r\n}", '"block" on line 3'],
  ['ts', "export default (): object => ({ groups: [{ userAgent: 'a', allow: '/a', userAgent: 'b' }] })", '"userAgent"'],
  ['cjs', "module.exports = { domains: { '*': 'staging', '*': 'production' } }", '"*" on line 1'],
  ['json', '\uFEFF{ "noindex": "/a", "environments": { "staging": {} },\n"noindex": "/b" }', '"noindex" on line 2'],
])('a key that is written twice in a .%s file fails: %s', async (ending, config, cause) => {
  await expect(textOf(createSite({ [`robots.config.${ending}`]: config }))).rejects.toThrow(cause)
})

test.each([
  "export default { disallow: '/x', environments: { staging: { disallow: '/y' } } }",
  "const shared = { disallow: '/y' }\nexport default { ...shared, disallow: '/x' }",
  "export default {\n  // disallow: '/y',\n  disallow: '/x',\n}",
  "const [a, b] = ['a', 'b'], { [a]: disallow } = { [a]: '/x', a: '/x', [b]: '/y' }\nexport default { disallow }",
  "const { x: first, x: second } = { x: '/x' }\nexport default { disallow: first ?? second }",
])('a key may stand in several places: %s', async (config) => {
  expect(await textOf(createSite({ 'robots.config.ts': config }))).toBe(fileOf('/x'))
})

const SHARED = {
  'shared.ts': "export type Rules = object\nexport const hidden = { disallow: '/a' }",
  'plain.js': "export const hidden = { disallow: '/a' }",
  'common.cjs': "exports.hidden = { disallow: '/a' }",
  'data.json': '{ "hidden": { "disallow": "/a" } }',
  'barrel.ts': "export { Rules, hidden, hiden } from './shared'",
  'all.ts': "export * from './shared'",
}

test.each(Object.keys(SHARED).flatMap((from) => ['ts', 'mjs'].map((ending) => [from, ending])))(
  'a name that %s lacks is an error where it is used, in a .%s file, and a right one is not',
  async (from, ending) => {
    const using = (name) => `import { ${name} } from './${from}'\nexport default { ...${name} }`
    const asConfig = (name) => ({ [`robots.config.${ending}`]: using(name) })
    const inImport = (name) => ({
      [`via.${ending}`]: using(name),
      'robots.config.ts': `export { default } from './via.${ending}'`,
    })
    // Node itself loads a .mjs file that is imported, and has its own words for a JSON file.
    for (const filesOf of from === 'data.json' ? [asConfig] : [asConfig, inImport]) {
      expect(await textOf(createSite({ ...SHARED, ...filesOf('hidden') }))).toBe(fileOf('/a'))
      await expect(textOf(createSite({ ...SHARED, ...filesOf('hiden') }))).rejects.toThrow(/"hiden" from "\.\/\w+/)
    }
  },
)

test.each([
  ["import rules from './shared'\nexport default { ...rules }", '"default" from "./shared"'],
  ["import rules, * as all from './shared'\nexport default { ...all.extra, ...rules }", '"default" from'],
  ["import { a } from './shared'\nexport default () => ({ disallow: '/' + a })", 'It exports hidden'],
  ["import { defineConfg } from 'robotsmith'\nexport default defineConfg({})", '"defineConfg" from "robotsmith"'],
  ["export default { disallow: import.meta.env.PROD ? '/a' : '/' }", 'import.meta.env has no values'],
  ['export default { sitemap: import.meta.env?.VITE_MAP }', '({ env })'],
  ["export default { disallow: (import.meta as any).env?.PROD ? '/a' : '/b' }", 'import.meta.env has no values'],
  ["export default { sitemap: import.meta['env']?.VITE_MAP }", 'import.meta.env has no values'],
  ['const { env } = import.meta\nexport default { sitemap: env?.VITE_MAP }', 'import.meta.env has no values'],
  ["import { site } from './site'\nexport default { site }", 'in site.ts, import.meta.env'],
])('%s fails', async (config, cause) => {
  const site = createSite({
    ...SHARED,
    'site.ts': 'export const { site } = import.meta.env',
    'robots.config.ts': config,
  })
  await expect(textOf(site)).rejects.toThrow(cause)
})

test('modules that import each other load, and so does code that never reads import.meta.env', async () => {
  const site = createSite({
    'a.ts': "import { b } from './b'\nexport const a = '/a'\nexport const all = () => [a, b()]",
    'b.ts': "import { a } from './a'\nexport const b = () => a + 'b'\nexport const isDev = () => import.meta.env.DEV",
    'robots.config.ts': "import { all } from './a'\nexport default { disallow: all() }",
  })
  expect(await textOf(site)).toBe(fileOf('/a', '/ab'))
})

test('import.meta has its other values, however they are read', async () => {
  const site = createSite({
    'robots.config.ts': `const { filename } = import.meta
      const nameOf = (path: string) => '/' + path.replace(/.*[\\\\/]/, '')
      export default { disallow: [nameOf(filename), nameOf((import.meta as any).url) + 'x', nameOf(import.meta.url) + 'y'] }`,
  })
  expect(await textOf(site)).toBe(fileOf('/robots.config.ts', '/robots.config.tsx', '/robots.config.tsy'))
})

test('a name that may be missing can be read, and a type imported as a value', async () => {
  const site = createSite({
    'paths.ts': "export const a = '/a'\nexport type Path = string",
    'robots.config.ts': `import * as paths from './paths.ts'
      import { Path } from './paths.ts'
      const { a, b }: Record<string, Path> = paths
      export default { disallow: [a, b ?? '/b'] }`,
  })
  expect(await textOf(site)).toBe(fileOf('/a', '/b'))
})

test.each([
  ['robots.config.ts', ''],
  ['robots.config.ts', 'type Path = string'],
  ['robots.config.js', "import './other.js'"],
  ['robots.config.js', "import './other'"],
])('%s that starts with "%s" runs once for each load, as it is on disk', async (name, start) => {
  vi.stubGlobal('ran', vi.fn())
  onTestFinished(vi.unstubAllGlobals)
  const site = createSite({ 'other.js': '', [name]: `${start}\nran()\nJSON.parse('{')` })
  await expect(textOf(site)).rejects.toThrow('JSON')
  for (const path of ['/a', '/a', '/b']) {
    site.write(name, `${start}\nran()\nexport default { disallow: '${path}' }`)
    expect(await textOf(site)).toBe(fileOf(path))
  }
  expect(globalThis.ran).toHaveBeenCalledTimes(4)
})

test('a later load sees an edit to imported TypeScript', async () => {
  const site = createSite({ 'robots.config.ts': "import { path } from './path.ts'\nexport default { disallow: path }" })
  for (const path of ['/a', '/b', '/c']) {
    site.write('path.ts', `export const path: string = '${path}'`)
    expect(await textOf(site)).toBe(fileOf(path))
  }
})

test.each(['{}', '{ "type": "module" }'])('Node warns of nothing where package.json is %s', async (manifest) => {
  const site = createSite({
    'package.json': manifest,
    'path.js': "export const path = '/a'",
    'robots.config.mts': "import { path } from './path.js'\nexport default { disallow: path as string }",
  })
  const warn = vi.fn()
  process.on('warning', warn)
  onTestFinished(() => void process.off('warning', warn))
  expect(await textOf(site)).toBe(fileOf('/a'))
  await new Promise(setImmediate)
  expect(warn).not.toHaveBeenCalled()
})

const ALIASES = '"compilerOptions": { "baseUrl": ".", "paths": { "@/*": ["./none/*", "./src/*"] } }'

test.each([
  ['jsconfig.json', { 'jsconfig.json': `{ ${ALIASES} } // note` }],
  [
    'references',
    { 'tsconfig.json': '{ "references": [{ "path": "./tsconfig.app.json" }] }', 'tsconfig.app.json': `{ ${ALIASES} }` },
  ],
  ['two targets that both exist', { 'jsconfig.json': `{ ${ALIASES} }`, 'none/c.js': '' }],
  ['a target with an ending', { 'jsconfig.json': `{ ${ALIASES.replace('"./none/*", "./src/*"', '"./src/*.js"')} }` }],
  [
    'a list of extends, one of which is not there yet',
    { 'tsconfig.json': '{ "extends": ["./.generated/tsconfig.json", "./base.json"] }', 'base.json': `{ ${ALIASES} }` },
  ],
  ['an extends that is not there yet', { 'tsconfig.json': `{ "extends": "./.generated/tsconfig.json", ${ALIASES} }` }],
  ['tsconfig.json', { 'tsconfig.json': `{ ${ALIASES} }` }],
])('aliases resolve with %s', async (_, files) => {
  const site = createSite({
    ...files,
    'src/a.js': "export const a = '/a'",
    'src/b.ts': "export const b = '/b'",
    'robots.config.js': "import { a } from '@/a'\nimport { b } from 'src/b'\nexport default { disallow: [a, b] }",
  })
  expect(await textOf(site)).toBe(fileOf('/a', '/b'))
})

test("a file is found by its bare name under jsconfig's baseUrl", async () => {
  const site = createSite({
    'jsconfig.json': '{ "compilerOptions": { "baseUrl": "src" } }',
    'src/paths.js': "export const a = '/a'",
    'robots.config.js': "import { a } from 'paths'\nexport default { disallow: a }",
  })
  expect(await textOf(site)).toBe(fileOf('/a'))
})
