import { expect, test } from 'vitest'
import { describeDiff } from './describe.js'
import { diff } from './diff.js'

function described(before: string, after: string): string[] {
  return describeDiff(diff(before, after), { before, after }).flatMap(({ userAgents, changes }) =>
    changes.map(({ verb, text, note = '' }) => `${userAgents[0]} ${verb} ${text} ${note}`.trim()),
  )
}

const forGoogle = (rules: string): string => `User-agent: Googlebot\n${rules.replaceAll(', ', '\n')}\n`

test.each([
  ['Disallow: /basket/, Allow: /basket/share/', 'Disallow: /', ['the whole site']],
  ['Disallow: /a', 'Disallow: /*, Allow: /', ['the whole site']],
  ['Disallow: /, Allow: /a', 'Disallow: /', ['the whole site']],
  ['Disallow:', 'Disallow: /, Allow: /a', ['the whole site except /a', '/']],
  ['Disallow: /, Allow: /a, Allow: /b', 'Disallow: /, Allow: /a', ['/b']],
  ['Disallow:', 'Disallow: /$', ['/']],
  ['Disallow:', 'Disallow: /a/b/c, Disallow: /d', ['/d', '/a/b/c']],
])('from %j to %j, the widest loss comes first', (before, after, losses) => {
  expect(described(forGoogle(before), forGoogle(after))).toEqual(losses.map((loss) => `Googlebot loses ${loss}`))
})

test('a crawler that loses the whole site comes before the others, and a search engine leads its list', () => {
  const after = 'User-agent: *\nDisallow: /a\n\nUser-agent: GPTBot\nUser-agent: Googlebot\nDisallow: /\n'
  expect(described('', after)).toEqual(['Googlebot loses the whole site', 'Any unnamed crawler loses /a'])
})
