import fc from 'fast-check'
import { tryToParsePath } from 'next/dist/lib/try-to-parse-path.js'
import { expect, test } from 'vitest'
import { indexingMatcher } from '../packages/core/src/protocol/indexing.js'
import { headersFor } from '../packages/next/src/header-rules.js'
import { fitsPath, indexingRules, SMALL_URLS } from './support/meaning.js'
import { pathsUpTo, patterns, runs } from './support/model.js'

const noindex = (pattern) => ({ pattern, directives: ['noindex'] })
const messages = (...given) => headersFor(...given).problems.map(({ message }) => message)

/** What Next sends for the path that it matches: the value of the last entry that fits. */
function sent(headers, path, host = 'shop.example') {
  const isHost = ({ value }) => new RegExp(`^${value}$`).test(host)
  const last = headers.findLast(
    ({ source, has = [], missing = [] }) =>
      new RegExp(`^${source.replace(':path', '')}$`).test(path) && has.every(isHost) && !missing.some(isHost),
  )
  return last?.headers[0].value.split(', ').sort() ?? []
}

test('the last entry that matches holds all the rules of its URL', () => {
  const rule = fc.record({
    pattern: patterns,
    directives: fc.constantFrom(['noindex'], ['nofollow'], ['nosnippet'], ['noarchive']),
    host: fc.constantFrom(undefined, undefined, 'shop.example', '*.example', 'other.example'),
  })
  const paths = pathsUpTo(3, ['a', 'b', '/'])
  fc.assert(
    fc.property(fc.array(rule, { maxLength: 6 }), (rules) => {
      const { headers } = headersFor(rules, {}, [])
      for (const path of paths) {
        const applying = rules.filter(({ pattern, host }) => host !== 'other.example' && fitsPath(pattern, path))
        expect(sent(headers, path)).toEqual([...new Set(applying.flatMap(({ directives }) => directives))].sort())
      }
    }),
    { seed: 9, numRuns: runs(300) },
  )
})

test('a rule means what it does in the middleware, or is declined for its query', () => {
  fc.assert(
    fc.property(indexingRules, (all) => {
      const rules = all.filter(({ pattern, except }) => !/[?=]/.test(`${pattern}${except}`))
      const { headers, problems } = headersFor(all, {}, [])
      const rulesAt = indexingMatcher(rules)
      expect(problems).toHaveLength(all.length - rules.length)
      expect(SMALL_URLS.map((url) => sent(headers, url.split('?')[0]))).toEqual(
        SMALL_URLS.map((url) => [...new Set(rulesAt(url).flatMap(({ directives }) => directives))].sort()),
      )
    }),
    { seed: 25, numRuns: runs(300) },
  )
})

test('long lists are split into sources that Next takes, and still overlap', () => {
  const paths = Array.from({ length: 600 }, (_, n) => `/de/blog/2021/05/${n}/`)
  const { headers } = headersFor([...paths.map(noindex), { pattern: '/*.pdf$', directives: ['noarchive'] }], {}, [])
  expect(Math.max(...headers.map(({ source }) => tryToParsePath(source).regexStr.length))).toBeLessThan(4096)
  for (const path of paths) expect(sent(headers, `${path}a.pdf`)).toEqual(['noarchive', 'noindex'])
})

test('too many overlaps are refused, and nested paths are none', () => {
  const rules = (patternAt) =>
    Array.from({ length: 12 }, (_, n) => ({ pattern: patternAt(n), directives: [`max-snippet:${n}`] }))
  const [crossing, nested] = [rules((n) => `/*${n}`), rules((n) => '/a'.repeat(n + 1))]
  expect(messages(crossing, {}, [])[0]).toContain('more than 200')
  expect(messages(nested, {}, [])).toEqual([])
})

test.each([
  ['/a/*', 'noarchive', 1],
  ['/A/b$', 'googlebot: nofollow', 1],
  ['/a/*', 'NOINDEX', 0],
  ['/c/*', 'noarchive', 0],
])("the user's header for %s, %s, gives %i errors", (pattern, value, count) => {
  expect(messages([noindex('/a/b')], {}, [{ source: pattern, pattern, value }])).toHaveLength(count)
})

const i18n = {
  locales: ['en', 'fr'],
  defaultLocale: 'en',
  domains: [{ domain: 'FR.example:3000', defaultLocale: 'fr' }],
}

test("a path under a domain's default locale stops, unless the path without it has the rule too", () => {
  expect(messages([noindex('/fr/a')], { i18n }, [])).toEqual([expect.stringContaining('on fr.example')])
  expect(messages(['/a', '/en/a', '/fr/a/b'].map(noindex), { i18n }, [])).toEqual([])
  expect(messages([{ ...noindex('/fr/a'), host: 'shop.example' }], { i18n }, [])).toEqual([])
})

test.each([
  ['/$', '', '/fr'],
  ['/$', '', '/fr/'],
  ['/shop$', '/shop', '/shop/fr'],
])('%s with the base path %j marks the home page, which Next matches as %s', (pattern, basePath, path) => {
  const { headers } = headersFor([noindex(pattern)], { i18n, basePath }, [])
  expect([sent(headers, path, 'fr.example'), sent(headers, path)]).toEqual([['noindex'], []])
})

test("an exception holds under i18n, and stops the build under a default locale's prefix", () => {
  const { headers } = headersFor([{ ...noindex('/a/'), except: ['/a/b'] }], { i18n }, [])
  expect([sent(headers, '/en/a/c'), sent(headers, '/en/a/b')]).toEqual([['noindex'], []])
  expect(messages([{ ...noindex('/'), except: ['/en/a'] }], { i18n }, [])).toHaveLength(1)
})
