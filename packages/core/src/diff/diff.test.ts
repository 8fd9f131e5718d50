import fc from 'fast-check'
import { expect, test } from 'vitest'
import { AGENTS, files, pathsUpTo, runs } from '../../../../test/support/model.js'
import { parse } from '../protocol/parse.js'
import { diff } from './diff.js'

const all = (rules) => `User-agent: *\n${rules}`
const SAME = { verdicts: [], directives: [], exact: true }

test.each([
  [all('Disallow: /a\nDisallow: /a/b'), all('disallow: /a*')],
  [all('Disallow: /'), all('Disallow: /*\nDisallow: /x\nCrawl-delay: 1')],
  [all('Disallow: /é'), all('Disallow: /%c3%a9\nDisallow: no-slash\nDisallow: /a b')],
  ['', all('Allow: /\nDisallow: /robots.txt$')],
  [
    all('Crawl-delay: 5.0\nContent-Signal: search=yes,ai-train=no'),
    all('crawl-delay: 5\nContent-signal: ai-train=no, search=yes'),
  ],
])('%j means the same as %j', (before, after) => {
  expect(diff(before, after)).toEqual(SAME)
})

test('gives an example for each changed rule and crawler', () => {
  const { verdicts } = diff(
    all('Disallow: /old/'),
    `${all('Disallow: /old/')}\nUser-agent: Googlebot\nDisallow: /blog/\nDisallow: /*.pdf$`,
  )
  expect(verdicts).toEqual([
    { userAgent: 'Googlebot', url: '/old/', allowed: true },
    { userAgent: 'Googlebot', url: '/blog/', allowed: false },
    { userAgent: 'Googlebot', url: '/x.pdf', allowed: false },
  ])
})

test('sees a change that shows only where two wildcards meet', () => {
  const { verdicts } = diff(all('Disallow: /*.pdf\nAllow: /p/'), all('Disallow: /*.pdf\nAllow: /p/***'))
  expect(verdicts).toEqual([{ userAgent: '*', url: expect.stringMatching(/^\/p\/.*\.pdf/), allowed: true }])
})

test('sees a crawler that only one file reaches', () => {
  expect(diff(all('Disallow: /'), 'User-agent: AdsBot-Google\nUser-agent: *\nDisallow: /').verdicts).toEqual([
    { userAgent: 'AdsBot-Google', url: '/', allowed: false },
  ])
})

test('tells whose directive changed', () => {
  expect(diff('Sitemap: https://a.example/s.xml', 'User-agent: bingbot\nCrawl-delay: 2').directives).toEqual([
    { change: 'removed', text: 'Sitemap: https://a.example/s.xml' },
    { change: 'added', text: 'Crawl-delay: 2', userAgent: 'bingbot' },
  ])
})

test('says so where it gives up', () => {
  // The two long patterns swap ranks, and only two rules together hide every URL where they meet.
  const hiding = ['/*a*b', '/*b*a'].map((pattern) => `Allow: ${pattern}${'*'.repeat(100)}`).join('\n')
  const text = all(`${hiding}\nAllow: /${'*a'.repeat(35)}\nDisallow: /${'*b'.repeat(30)}`)
  expect(diff(text, text + '*'.repeat(30))).toEqual({ ...SAME, exact: false })
})

/** Rules of which any two can match the same URL. One in ten is an allow. */
const parameters = (count, respell = (rule) => rule) =>
  all(Array.from({ length: count }, (_, n) => respell(`${n % 10 ? 'Disallow' : 'Allow'}: /*?*p${n}=`, n)).join('\n'))

test.each([
  ['a final star', (rule) => `${rule}*`],
  ['a final star and dollar sign', (rule) => `${rule}*$`],
  ['a doubled star', (rule) => rule.replace('*', '**')],
])('many wildcard rules that all gain %s mean the same', (_, respell) => {
  expect(diff(parameters(3000), parameters(3000, respell))).toEqual(SAME)
})

test('finds the one rule among many whose new spelling outranks others', () => {
  const after = parameters(300, (rule, n) => `${rule}${n === 123 ? '**' : '*'}`)
  const { verdicts, exact } = diff(parameters(300), after)
  expect(exact).toBe(true)
  expect(verdicts).not.toEqual([])
  for (const { url, allowed } of verdicts) expect([url, allowed]).toEqual([expect.stringContaining('p123='), false])
})

test('sees a change in the folder that an allow of index.html opens', () => {
  const rules = (stars) => all(`Allow: /*a/index.html\nDisallow: /b${'*'.repeat(stars)}`)
  expect(diff(rules(3), rules(4)).verdicts).toEqual([
    { userAgent: '*', url: expect.stringMatching(/^\/b.*a\/$/), allowed: false },
  ])
})

test('every reported change is real, and no real one is missed', () => {
  const paths = pathsUpTo(4).concat('/a/index.html')
  const edits = fc.tuple(files, files, fc.nat(), fc.boolean()).map(([text, other, at, isRespelt]) => {
    const lines = text.split('\n')
    const index = at % lines.length
    return [text, lines.with(index, isRespelt ? `${lines[index]}*` : other.split('\n').at(-1)).join('\n')]
  })
  const property = fc.property(edits, (texts) => {
    const [before, after] = texts.map(parse)
    const { verdicts, exact } = diff(...texts)
    expect(exact).toBe(true)
    for (const { userAgent, url, allowed } of verdicts)
      expect([before.match(userAgent, url).allowed, after.match(userAgent, url).allowed]).toEqual([!allowed, allowed])
    if (verdicts.length === 0)
      expect(
        AGENTS.flatMap((agent) =>
          paths.filter((path) => before.match(agent, path).allowed !== after.match(agent, path).allowed),
        ),
      ).toEqual([])
  })
  fc.assert(property, { seed: 1, numRuns: runs(600) })
})
