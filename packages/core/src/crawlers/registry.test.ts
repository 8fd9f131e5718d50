import { expect, test } from 'vitest'
import type { RobotsConfig } from '../config/types.js'
import { generate } from '../generate/generate.js'
import { parse } from '../protocol/parse.js'
import { crawlersWithSources } from './list.js'

const allowedOf = (config: RobotsConfig, names: string[], ROBOTS_ENV = 'production'): string[] => {
  const { match } = parse(generate(config, { env: { ROBOTS_ENV } }).text)
  return names.filter((name) => match(name, '/').allowed)
}

test('@ai-training has those that sell pages to the makers of models', () => {
  const sellers = ['Diffbot', 'omgili', 'omgilibot', 'ImagesiftBot', 'Brightbot']
  expect(allowedOf({ block: '@ai-training' }, [...sellers, 'PhindBot'])).toEqual(['PhindBot'])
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
