import fc from 'fast-check'
import { expect, test } from 'vitest'
import { allows, pathsUpTo, patterns, runs } from '../../../../test/support/model.js'
import { diff } from '../diff/diff.js'
import { lint } from '../lint/lint.js'
import { parse } from './parse.js'
import { ruleText } from './pattern.js'

const isAllowed = (rules, url) => parse(`User-agent: *\n${rules}`).match('AnyBot', url).allowed

test.each([
  ['Disallow: /a\nAllow: /a', '/a', true],
  ['Allow: /a\nDisallow: /a*', '/a', false],
  ['Disallow:', '/', true],
  ['Disallow: /A', '/a', true],
  ['Disallow: /a$', '/a?b', true],
  ['Disallow: /a$', 'https://x.example/a#b', false],
  ['Disallow: /?q', 'https://x.example?q', false],
  ['Disallow: //a', '//a', false],
  ['Disallow: /a$b', '/a$b', false],
  ['Disallow: /é', '/%c3%a9', false],
  ['Disallow: /%62', '/b', true],
  ['Disallow: /a%20b', '/a b', false],
  ['Disallow: /a b', '/a b', true],
  ['Disallow: /a\u00a0', '/a', true],
  ['Disallow: /', '/robots.txt', true],
  ['Disallow: /\nAllow: /a/index.html', '/a/', true],
  ['Disallow: /\nAllow: /a/index.html', '/a/b', false],
  ['dissallow /a', '/a', false],
  ['Disallow /a /b', '/a', true],
  ['Disallowed: /a # why', '/a', false],
  ['Disallow: /a\0b', '/a', false],
  [`Disallow: /${'a'.repeat(20_000)}b`, `/${'a'.repeat(17_000)}`, false],
  ['Disallow: /\ud800', '/\ud800', false],
])('case %#', (rules, url, allowed) => {
  expect(isAllowed(rules, url)).toBe(allowed)
})

test.each([
  ['googlebot', 4],
  ['Googlebot-Image', 4],
  ['Mozilla/5.0 (compatible; Googlebot/2.1; +http://www.google.com/bot.html)', 4],
  ['Mozilla/5.0 (compatible; FooBot/1.0)', 8],
  ['Sogou web spider/4.0(+http://www.sogou.com/docs/help/webmasters.htm#07)', 8],
  ['MJ12bot', 8],
  ['MJ', 8],
  ['Googlebot Image', 2],
  ['constructor', 2],
  ['AdsBot-Google', undefined],
])('%s obeys line %s', (userAgent, line) => {
  const file = parse(
    'User-agent: *\nDisallow: /\nUser-agent: Googlebot Image\nDisallow: /\nUser-agent: FooBot/2\nUser-agent: MJ12bot\nUser-agent: Sogou web spider\nDisallow: /',
  )
  expect(file.match(userAgent, '/').rule?.line).toBe(line)
})

test('line ends, a BOM, case and spaces change nothing', () => {
  const clean = 'User-agent: *\nDisallow: /a\n\nSitemap: https://a.example/s.xml\n'
  const { groups, sitemaps } = parse(clean)
  for (const saved of [
    `\ufeff${clean}`,
    clean.replaceAll('\n', '\r\n'),
    clean.replaceAll('\n', ' \t\r'),
    clean.replace('Disallow: ', '  DISALLOW :\t'),
  ])
    expect([parse(saved), lint(saved)]).toMatchObject([{ groups, sitemaps }, []])
})

test('the index agrees with trying every rule', () => {
  const rules = fc.array(fc.record({ type: fc.constantFrom('allow', 'disallow'), pattern: patterns }), {
    maxLength: 12,
    size: 'max',
  })
  const paths = pathsUpTo(3).concat('/abab/a$b', '/aaaab', '/b/a/b/a')
  const property = fc.property(rules, (all) => {
    const file = parse(['User-agent: *', ...all.map(ruleText)].join('\n'))
    expect(paths.filter((path) => file.match('A', path).allowed !== allows(all, path))).toEqual([])
  })
  fc.assert(property, { seed: 1, numRuns: runs(500) })
})

test('the first lookup, which indexes fewer rules, agrees with later ones', () => {
  const rules = fc.array(fc.record({ type: fc.constantFrom('allow', 'disallow'), pattern: patterns }), { minLength: 3 })
  const property = fc.property(rules, fc.constantFrom(...pathsUpTo(3), '/a/index.html'), (all, path) => {
    const file = parse(['User-agent: *', 'Allow: /a/index.html', ...all.map(ruleText)].join('\n'))
    expect(file.match('A', path)).toEqual(file.match('A', path))
  })
  fc.assert(property, { seed: 1, numRuns: runs(1000) })
})

test('counts lines with any mix of endings', () => {
  const { groups } = parse('User-agent: *\r\nAllow: /a\rAllow: /b\n\rAllow: /c\r\r\nAllow: /d\r')
  expect(groups[0].rules.map(({ pattern, line }) => `${line} ${pattern}`)).toEqual(['2 /a', '3 /b', '5 /c', '7 /d'])
})

test('no text makes parse, match, lint or diff throw', () => {
  const pieces = fc.constantFrom(
    'User-agent',
    'Disallow',
    'Allow',
    'Sitemap',
    'Content-Usage',
    ':',
    ': ',
    '\n',
    '\r',
    '#',
    '*',
    '$',
    '/',
    '%',
    ' ',
    '\ud800',
    '\0',
  )
  const texts = fc
    .array(fc.oneof(pieces, pieces, fc.string({ unit: 'binary', maxLength: 3 })), { maxLength: 60, size: 'max' })
    .map((parts) => `User-agent: *\n${parts.join('')}`)
  const property = fc.property(texts, texts, (text, other) => {
    expect(typeof parse(text).match(other.slice(14), other.slice(14)).allowed).toBe('boolean')
    expect(lint(text).filter(({ message, hint }) => /\p{Cc}/u.test(message + hint))).toEqual([])
    expect(diff(text, other).exact).toBe(true)
  })
  fc.assert(property, { seed: 1, numRuns: runs(1000) })
})

test('the size limit counts bytes', () => {
  expect(parse('#'.repeat(10 << 20)).groups).toEqual([])
  expect(() => parse('é'.repeat((5 << 20) + 1))).toThrow('10 MiB')
})
