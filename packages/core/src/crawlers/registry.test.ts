import { expect, test } from 'vitest'
import type { RobotsConfig } from '../config/types.js'
import { generate } from '../generate/generate.js'
import { parse } from '../protocol/parse.js'
import { identify } from './identify.js'
import { crawlersWithSources } from './list.js'

const allowedOf = (config: RobotsConfig, names: string[], ROBOTS_ENV = 'production'): string[] => {
  const { match } = parse(generate(config, { env: { ROBOTS_ENV } }).text)
  return names.filter((name) => match(name, '/').allowed)
}

test('@ai-training has those that sell pages to the makers of models', () => {
  const sellers = ['Diffbot', 'omgili', 'omgilibot', 'ImagesiftBot', 'Brightbot']
  expect(allowedOf({ block: '@ai-training' }, [...sellers, 'PhindBot'])).toEqual(['PhindBot'])
})

test.each([
  ['Diffbot', ['Diffbot-User']],
  ['@ai-training', ['Diffbot-User']],
  ['Diffbot-User', ['Diffbot']],
  ['@ai-user', ['Diffbot']],
  ['@ai', []],
])('Diffbot and Diffbot-User are two crawlers, so a block of %s lets in %j', (block, allowed) => {
  const names = ['Diffbot', 'Diffbot-User']
  const headerOf = (name: string): string => `Mozilla/5.0 (compatible; ${name}/1.0)`
  expect(allowedOf({ block }, names)).toEqual(allowed)
  expect(allowedOf({ block }, names.map(headerOf))).toEqual(allowed.map(headerOf))
})

test('Storebot-Google may ignore robots.txt, but is not known to skip the * group', () => {
  expect(identify('Storebot-Google/1.0')).toMatchObject({ purpose: 'search', obeys: 'partly' })
  expect(parse('User-agent: *\nDisallow: /').match('Storebot-Google', '/').allowed).toBe(false)
})

test('a group lets Google-Extended back in, for grounding in Gemini', () => {
  const groups = [{ userAgent: 'Google-Extended', allow: '/' }]
  expect(allowedOf({ block: '@ai-training', groups }, ['Google-Extended', 'GPTBot'])).toEqual(['Google-Extended'])
})

test('@ai leaves search engines, link previews and common words alone', () => {
  const others = crawlersWithSources.filter(({ purpose }) => !purpose.startsWith('ai-')).map(({ token }) => token)
  const spared = [...others, 'Code', 'Cursor', 'Operator', 'Spider']
  expect(allowedOf({ block: '@ai' }, [...spared, 'PhindBot', 'YiyanBot', 'Panscient'])).toEqual(spared)
})

test("Amzn-SearchBot follows Googlebot's group, unless it is blocked itself", () => {
  expect(parse('User-agent: Googlebot\nDisallow: /').match('Amzn-SearchBot', '/').allowed).toBe(false)
  const names = ['Googlebot', 'Amzn-SearchBot']
  expect(allowedOf({ block: '@ai', groups: [{ userAgent: 'Googlebot', allow: '/' }] }, names)).toEqual(['Googlebot'])
  expect(allowedOf({ environments: { staging: { access: 'noindex' } } }, names, 'staging')).toEqual(['Googlebot'])
})

test("the only group that another operator's crawler falls back to is Googlebot's, as indexingFinder assumes", () => {
  const operators = new Map(crawlersWithSources.map(({ token, operator }) => [token, operator]))
  for (const { token, operator, fallback } of crawlersWithSources)
    for (const other of fallback)
      expect(operators.get(other) === operator, token).toBe(other !== 'Googlebot' || token.startsWith('Google'))
})

test('@ai has the crawlers of xAI and Alibaba, and leaves alone the people who use their apps', () => {
  const app = 'GrokAppAndroid/1.1 (Pixel 9; Android 16)'
  expect(allowedOf({ block: '@ai' }, ['GrokBot', 'xAI-Grok', 'QwenBot', app])).toEqual([app])
})

test('Daum is known after the comment that it sends first', () =>
  expect(identify('Mozilla/5.0 (compatible; MSIE or Firefox mutant;) Daum 4.1')?.token).toBe('Daum'))
