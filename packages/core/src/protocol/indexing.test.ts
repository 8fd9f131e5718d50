import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { fitsPath, indexingRules, MEANINGS, noindexedBy, SMALL_URLS } from '../../../../test/support/meaning.js'
import { fits, runs } from '../../../../test/support/model.js'
import { describeIndexing, diffIndexing } from '../diff/indexing.js'
import { generate, generateInFull } from '../generate/generate.js'
import { indexable } from '../generate/indexable.js'
import { createMiddleware } from '../serve/middleware.js'
import { indexingMatcher, readInstructions } from './indexing.js'
import { coversRule } from './indexing-relations.js'

const matches = (pattern, url) => (/[?=]/.test(pattern) ? fits(pattern, url) : fitsPath(pattern, url.split('?')[0]))
const holds = ({ pattern, except = [] }, url) => matches(pattern, url) && !except.some((each) => matches(each, url))
const directivesOf = (rules) => [...new Set(rules.flatMap(({ directives }) => directives))].sort()
const rulesOf = (config) => generateInFull(config, { env: {} }).file.environment.indexing

describe.each(Object.entries(MEANINGS))('the table of %s', (_, row) => {
  test('holds in the middleware', async () => {
    const robots = createMiddleware(row.config, { env: {} })
    const isNoindex = async (url) =>
      (await robots(new Request(`https://shop.example${url}`), () => new Response())).headers.has('x-robots-tag')
    expect(await noindexedBy(isNoindex, row)).toEqual(row.noindex)
  })

  test('holds in indexable', async () => {
    const isIndexable = indexable(row.config, { env: {} })
    expect(await noindexedBy((url) => !isIndexable(`https://shop.example${url}`), row)).toEqual(row.noindex)
  })
})

test('the matcher agrees with a plain reading of the rules', () => {
  fc.assert(
    fc.property(indexingRules, (rules) => {
      const rulesAt = indexingMatcher(rules)
      expect(SMALL_URLS.map((url) => directivesOf(rulesAt(url)).join())).toEqual(
        SMALL_URLS.map((url) => directivesOf(rules.filter((rule) => holds(rule, url))).join()),
      )
    }),
    { seed: 25, numRuns: runs(500) },
  )
})

test("the config's reader keeps the meaning of a rule that it accepts", () => {
  let accepted = 0
  fc.assert(
    fc.property(indexingRules, (rules) => {
      const except = rules[0]?.except
      let read = []
      try {
        read = rulesOf({ indexing: { paths: rules.map(({ pattern }) => pattern), except, nofollow: true } })
      } catch (error) {
        return void expect(error.message).toContain('indexing.except')
      }
      if (except) accepted++
      const rulesAt = indexingMatcher(read)
      expect(SMALL_URLS.filter((url) => rulesAt(url).length > 0)).toEqual(
        SMALL_URLS.filter((url) => rules.some(({ pattern }) => holds({ pattern, except }, url))),
      )
    }),
    { seed: 25, numRuns: runs(500) },
  )
  expect(accepted).toBeGreaterThan(5)
})

test('a rule that covers another holds wherever that one does', () => {
  fc.assert(
    fc.property(indexingRules, (rules) => {
      for (const wide of rules)
        for (const narrow of rules.filter((each) => coversRule(wide, each)))
          expect(SMALL_URLS.filter((url) => holds(narrow, url) && !holds(wide, url))).toEqual([])
    }),
    { seed: 25, numRuns: runs(500) },
  )
})

test("a folder's page is left out by either of its URLs", () => {
  const isIndexable = indexable(MEANINGS.paths.config, { env: {} })
  expect(['/members/join/', '/members/help/', '/thanks/'].map(isIndexable)).toEqual([true, true, false])
})

test.each([
  [{ paths: '/members/', except: '/join' }, /indexing\.except "\/join" is outside/],
  [{ paths: '/members/', except: ['/members'] }, /indexing\.except\[0\] leaves out every path/],
  [{ paths: '/members/', except: 'members/join' }, /indexing\.except.*path-relative/],
  [{ paths: Array(400).fill('/a'), except: Array(400).fill('/a/b') }, /too many/],
])('%# a mistake in except is an error', (rule, message) => {
  expect(() => rulesOf({ indexing: { ...rule, noindex: true } })).toThrow(message)
})

test.each([
  [{ noindex: ['/a', '/tag/[slug]'] }, 'noindex[1]'],
  [{ indexing: { paths: '/user/:id', nofollow: true } }, 'indexing.paths'],
  [{ indexing: [{ paths: ['/user/'], except: '/user/:id', nofollow: true }] }, 'indexing[0].except'],
])("a route's syntax in %j is reported", (config, path) => {
  expect(generate(config, { env: {} }).diagnostics).toMatchObject([{ code: 'path-syntax', path }])
})

const members = (except) => ({ indexing: { paths: '/members/', except, noindex: true } })

test.each([
  [members([]), members('/members/join'), ['removed /members/join noindex']],
  [members('/members/join'), members([]), ['added /members/join noindex']],
  [{}, members('/members/join'), ['added /members/ noindex except /members/join']],
  [members([]), { ...members('/members/join'), noindex: '/members/join' }, []],
  [{ noindex: ['/thanks$', '/thanks?'] }, { noindex: '/thanks$' }, []],
])('from %j to %j, diff says %j', (before, after, lines) => {
  const changes = diffIndexing(rulesOf(before), rulesOf(after)).map(describeIndexing)
  expect(changes.map(({ verb, text, note }) => `${verb} ${text} ${note}`)).toEqual(lines)
})

test("Bing's keys go to Bing alone, add up, and are read back beside a site's own header", async () => {
  const indexing = [
    { 'ai-grounding': 'disallowextended', 'ai-training': 'disallow', nofollow: true },
    { paths: '/a', 'ai-grounding': 'disallow' },
  ]
  const robots = createMiddleware({ indexing }, { env: {} })
  const own = () => new Response('', { headers: { 'x-robots-tag': 'nosnippet' } })
  const header = (await robots(new Request('https://shop.example/a'), own)).headers.get('x-robots-tag')
  expect(header).toBe('nofollow, nosnippet, bingbot: ai-training:disallow, ai-grounding:disallow')
  expect(readInstructions(header).at(-1)).toEqual({ userAgent: 'bingbot', directives: ['ai-grounding:disallow'] })
  expect(() => rulesOf({ indexing: { userAgent: 'Googlebot', 'ai-training': 'disallow' } })).toThrow('only by Bing')
})

test.each([
  [{ noarchive: true }, ['bing-rule-ending']],
  [{ nocache: true, userAgent: 'Bingbot', paths: '/a' }, ['bing-rule-ending']],
  [{ noarchive: true, userAgent: 'Amazonbot' }, []],
  [{ noarchive: true, 'ai-grounding': 'disallow', 'ai-training': 'disallow' }, []],
])('%j gives %j', (indexing, codes) =>
  expect(generateInFull({ indexing }, { env: {} }).diagnostics.map(({ code }) => code)).toEqual(codes),
)
