import { expect, test } from 'vitest'
import { generate } from '../generate/generate.js'
import { indexable } from '../generate/indexable.js'
import { mergeConfig } from './merge.js'
import { validate } from './validate.js'

function errorsIn(config, env = {}) {
  try {
    return generate(config, { env }) && []
  } catch ({ diagnostics }) {
    return diagnostics.map(({ code, path }) => `${code} ${path}`)
  }
}

test.each([
  [{ indexing: { 'max-snippet': 1.5 } }, 'invalid-value indexing.max-snippet'],
  [{ indexing: [{ 'max-video-preview': -2 }] }, 'invalid-value indexing[0].max-video-preview'],
  [{ indexing: { 'max-image-preview': 'big' } }, 'invalid-value indexing.max-image-preview'],
  ...['soon', '01/02/2030', '2030-02-30', '2030-01-01\nX: y', new Date(Number.NaN)].map((date) => [
    { indexing: { unavailable_after: date } },
    'invalid-value indexing.unavailable_after',
  ]),
  [{ indexing: { nofolow: true } }, 'unknown-key indexing.nofolow'],
  [{ indexing: { paths: '/a' } }, 'invalid-value indexing'],
  [{ indexing: { paths: 'a', nofollow: true } }, 'path-relative indexing.paths'],
  [{ indexing: { userAgent: 'A"> 1', nofollow: true } }, 'agent-invalid indexing.userAgent'],
  [{ noindex: '/a', indexing: { paths: '/a/b', noindex: false } }, 'invalid-value indexing.noindex'],
  [{ mirrors: ['https://a.example'] }, 'invalid-value mirrors[0]'],
  [{ mirrors: '*' }, 'invalid-value mirrors'],
  [{ site: 'https://A.pages.dev', mirrors: '*.pages.dev' }, 'site-closed mirrors'],
  [{ noindex: '/a', expect: { indexable: '/a' } }, 'expect-failed expect.indexable'],
  [{ disallow: '/a', expect: { indexable: '/a' } }, 'expect-failed expect.indexable'],
  [
    { indexing: { paths: '/a', userAgent: 'Googlebot', none: true }, expect: { indexable: '/a' } },
    'expect-failed expect.indexable',
  ],
])('%j is an error', (config, error) => {
  expect(errorsIn(config)).toEqual([error])
})

test("a mirror can't be the platform's own production URL", () => {
  const env = { VERCEL_ENV: 'production', VERCEL_PROJECT_PRODUCTION_URL: 'a.vercel.app' }
  expect(errorsIn({ mirrors: '*.vercel.app' }, env)).toEqual(['site-closed mirrors'])
  expect(errorsIn({ mirrors: '*.vercel.app', site: 'https://a.example' }, env)).toEqual([])
})

test('an environment inherits noindex and indexing, each until it has its own', () => {
  const environments = { preview: { noindex: false }, test: { indexing: [] }, staging: { access: 'noindex' } }
  const { config } = validate({ noindex: '/a', indexing: { nofollow: true }, environments })
  const rulesOf = (name) =>
    config.environments.get(name).indexing.map(({ pattern, directives }) => `${pattern} ${directives}`)
  expect(['development', 'preview', 'test', 'staging'].map(rulesOf)).toEqual([
    ['/a noindex', '/ nofollow'],
    ['/ nofollow'],
    ['/a noindex'],
    ['/ noindex', '/ nofollow'],
  ])
})

test('indexable is for Googlebot in production', () => {
  const indexing = [
    { paths: '/bing', userAgent: 'bingbot', noindex: true },
    { paths: '/é', none: true },
    { nofollow: true },
  ]
  const config = { disallow: '/basket', mirrors: '*.pages.dev', sitemap: '/s.xml', indexing }
  const urls = ['/', '/basket', '/bing', 'https://a.example/%C3%A9', 'https://a.pages.dev/']
  expect(urls.filter(indexable(config, { env: { ROBOTS_ENV: 'preview' } }))).toEqual(['/', '/bing'])
})

test('indexable leaves out the folder of a built page that a rule names without its slash', () => {
  const urls = ['/', 'https://a.example/', '/thanks', 'https://a.example/thanks/', '/thanks/more', '/drafts']
  const kept = urls.filter(indexable({ noindex: ['/thanks$', '/drafts/'] }, { env: {} }))
  expect(kept).toEqual(['/', 'https://a.example/', '/thanks/more', '/drafts'])
})

test('mergeConfig loses no rule to a promise', async () => {
  const merged = mergeConfig({ disallow: '/a' }, Promise.resolve({ disallow: '/b' }))
  expect(await merged({ env: {} })).toEqual({ disallow: ['/a', '/b'] })
})

test('mergeConfig joins lists, merges objects and replaces the rest', async () => {
  const base = Object.freeze({
    site: 'https://a.example',
    disallow: '/a',
    groups: { userAgent: 'A' },
    contentSignal: { search: true, 'ai-train': true },
    environments: { staging: { allow: '/a', noindex: true } },
  })
  const more = {
    site: undefined,
    disallow: ['/b'],
    groups: { userAgent: 'B' },
    contentSignal: { 'ai-train': false },
    environments: { staging: { allow: '/b', noindex: '/c' } },
  }
  const merged = {
    site: 'https://a.example',
    disallow: ['/a', '/b'],
    groups: [{ userAgent: 'A' }, { userAgent: 'B' }],
    contentSignal: { search: true, 'ai-train': false },
    environments: { staging: { allow: ['/a', '/b'], noindex: true } },
  }
  expect(mergeConfig(base, more)).toEqual(merged)
  expect(await mergeConfig(base, async () => more)({ env: {} })).toEqual(merged)
  expect(() => generate(mergeConfig(undefined, more))).toThrow('is undefined')
})

test('indexable leaves out a page that has expired', () => {
  const indexing = [
    { paths: '/old', unavailable_after: '2020-01-01' },
    { paths: '/new', unavailable_after: '2999-01-01' },
  ]
  expect(['/old', '/new'].filter(indexable({ indexing }, { env: {} }))).toEqual(['/new'])
})
