import { generate, localize, mergeConfig, type RobotsConfig } from '@robotsmith/core'
import { expect, test } from 'vitest'
import { generateFrom } from './generate-from.js'
import { undefinedRules } from './undefined-rules.js'

const misspelt = undefined as never
const options = { environment: 'production', env: {} }

test.each<[string, RobotsConfig]>([
  ...['allow', 'disallow', 'block', 'groups', 'noindex', 'indexing'].map((key): [string, RobotsConfig] => [
    key,
    { [key]: misspelt },
  ]),
  ['disallow[1]', { disallow: ['/a', misspelt] }],
  ['groups[0].disallow', { groups: [{ userAgent: 'GPTBot', allow: '/a', disallow: misspelt }] }],
  ['indexing.paths', { indexing: { paths: misspelt, nosnippet: true } }],
  ['contentSignal.paths', { contentSignal: { paths: misspelt, search: true } }],
  ['environments.staging.allow', { environments: { staging: { allow: misspelt } } }],
  ['disallow[0]', { disallow: localize(misspelt, 'de') }],
  ['disallow', mergeConfig({ allow: '/a' }, { disallow: misspelt })],
  ['disallow[1]', mergeConfig({ disallow: '/a' }, { disallow: misspelt }, { disallow: '/b' })],
  ['disallow[1]', mergeConfig({ disallow: misspelt }, { disallow: '/b' })],
  ['noindex[0]', mergeConfig({ noindex: false }, { noindex: misspelt })],
])('undefined at %s stops a build, and is absent for the library', (path, config) => {
  expect(undefinedRules(structuredClone(config))).toMatchObject([{ path, hint: expect.stringContaining('write []') }])
  expect(() => generateFrom({ config }, options)).toThrow("can't be undefined")
  const without = JSON.parse(JSON.stringify(config), (_, value) =>
    Array.isArray(value) ? value.filter(Boolean) : value,
  )
  expect(generate(config, options).text).toBe(generate(without, options).text)
})

test('other keys may be undefined', () => {
  const config = {
    site: misspelt,
    sitemap: [misspelt],
    other: { paths: misspelt },
    environments: { noindex: misspelt },
  }
  expect(undefinedRules(config)).toEqual([])
  expect(mergeConfig({ site: 'https://a.example' }, { site: misspelt })).toEqual({ site: 'https://a.example' })
})

test('a config that holds itself ends', () => {
  const config: Record<string, unknown> = {}
  config.groups = [config]
  expect(undefinedRules(config)).toEqual([])
})

test.each<[string, RobotsConfig]>([
  ['indexing.userAgent', { indexing: { userAgent: misspelt, noindex: true, paths: '/a' } }],
  ['groups.userAgent[1]', { groups: { userAgent: ['GPTBot', misspelt], disallow: '/a' } }],
  ['expect.userAgent', { expect: { userAgent: misspelt, allowed: '/' } }],
])('undefined at %s would mean other crawlers, and stops a build', (path, config) => {
  expect(undefinedRules(config)).toMatchObject([{ path, hint: expect.stringContaining('every crawler') }])
})
