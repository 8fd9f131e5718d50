// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these are the lines of .env files
import { createRequire } from 'node:module'
import { tmpdir } from 'node:os'
import { expect, test } from 'vitest'
import { createSite } from '../../../../test/support/site.js'
import type { DotenvSource } from './dotenv-files.js'
import { readVariables } from './variables.js'

function read(files: object, source: Partial<DotenvSource> = {}, env = {}, parent?: string) {
  const { root } = createSite(files, { parent })
  return readVariables(env, root, { folder: root, mode: 'production', ...source })
}

const FILES = {
  '.env': 'CHAIN=${MIDDLE}x\r\nMIDDLE=${END}y\r\nEND=g\r\nFROM_REAL=$REAL/a\r\nREAL=file\r\nDEFAULT=${END:-other}',
  '.env.local': 'ORDER=local\nNODE_ENV=development',
  '.env.production': 'ORDER=production',
  '.env.test': 'ORDER=test',
}

test.each([
  ['next', {}, { ORDER: 'local', DEFAULT: 'other' }],
  ['next', { NODE_ENV: 'test' }, { ORDER: 'test', DEFAULT: 'other' }],
  ['astro', {}, { ORDER: 'production', DEFAULT: 'g' }],
  ['vite', {}, { ORDER: 'production', DEFAULT: 'g' }],
] as const)('the loader of %s gives the values, with %j, and leaves no trace', async (framework, more, expected) => {
  const require = createRequire(import.meta.url)
  const nextsOwn = require('@next/env')
  const [real, before] = [process.env, { ...process.env }]
  const { env, dotenv } = await read(FILES, { framework }, { REAL: 'real', ...more })
  expect(dotenv).toMatchObject({ CHAIN: 'gyx', FROM_REAL: 'real/a', ...expected })
  expect(env).toEqual({ REAL: 'real', ...more })
  expect(process.env).toBe(real)
  expect({ ...process.env }).toEqual(before)
  expect(require('@next/env')).toBe(nextsOwn)
  expect(nextsOwn.initialEnv).toBeUndefined()
})

const PASSWORD = { '.env': 'PASSWORD=k7$&x2\nDATABASE=db://a:${PASSWORD}@db\nROBOTS_ENV=staging' }
const AS_WRITTEN = { PASSWORD: 'k7$&x2', DATABASE: 'db://a:${PASSWORD}@db', ROBOTS_ENV: 'staging' }

test('with no framework, or one that is not installed, values count as written', async () => {
  expect((await read(PASSWORD)).dotenv).toEqual(AS_WRITTEN)
  expect((await read(PASSWORD, { framework: 'vite' }, {}, tmpdir())).dotenv).toEqual(AS_WRITTEN)
})

test("a file that Next's loader gives up on counts as written", async () =>
  expect((await read(PASSWORD, { framework: 'next' })).dotenv).toEqual(AS_WRITTEN))

test.each([
  ['a BOM and CRLF', '\ufeffROBOTS_ENV=staging\r\n'],
  ['indented lines', '  # note\n  ROBOTS_ENV = "staging" # why\n'],
  ['a line of spaces', 'A=1\n  \nROBOTS_ENV=staging'],
  ['an export', 'export ROBOTS_ENV=staging'],
  ['UTF-16 BE', Buffer.from('\ufeffROBOTS_ENV=staging\r\n', 'utf16le').swap16()],
  ['UTF-16', Buffer.from('\ufeffROBOTS_ENV=staging\r\n', 'utf16le')],
])('ROBOTS_ENV counts in a file with %s, also over an earlier file', async (_, text) => {
  for (const framework of [undefined, 'next', 'vite'] as const) {
    const { dotenv } = await read({ '.env': 'ROBOTS_ENV=production\nB=2', '.env.local': text }, { framework })
    expect(dotenv.ROBOTS_ENV).toBe('staging')
  }
})

test.each(['next', 'vite'] as const)('in %s, ROBOTS_ENV may refer to another variable', async (framework) => {
  for (const text of ['ROBOTS_ENV=$NAME\nNAME=staging', 'ROBOTS_ENV=${UNSET:-staging}'])
    expect((await read({ '.env': text }, { framework })).dotenv.ROBOTS_ENV).toBe('staging')
})

test("what Nuxt has loaded keeps Nuxt's values, and is not the platform's word", async () => {
  const source = { framework: 'nuxt' as const, loaded: ['.env.qa'], loadedOver: { CI: '1' } }
  const files = { '.env.qa': 'VERCEL_ENV=$KIND\nKIND=preview' }
  const { env, dotenv } = await read(files, source, { CI: '1', VERCEL_ENV: 'preview', KIND: 'preview' })
  expect([env, dotenv]).toEqual([{ CI: '1' }, { VERCEL_ENV: 'preview', KIND: 'preview' }])
})

test("in Nuxt, ROBOTS_ENV counts in a file that Nuxt doesn't read, and nothing else there does", async () => {
  const { dotenv } = await read({ '.env.local': 'ROBOTS_ENV=staging\nNOTE=local' }, { framework: 'nuxt' })
  expect(dotenv).toEqual({ ROBOTS_ENV: 'staging' })
})
