import { indexingMatcher } from '@robotsmith/core/protocol'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { fitsPath, indexingRules, SMALL_URLS } from '../../../../test/support/meaning.js'
import { pathsUpTo, patterns, runs } from '../../../../test/support/model.js'
import { rulesOfScript, scriptFor } from './script.js'

function tagsAt(text, url) {
  const tags = []
  const document = { createElement: () => ({ dataset: {} }), head: { append: (tag) => tags.push(tag) } }
  const performance = { getEntriesByType: () => [{ name: url }] }
  new Function('document', 'location', 'performance', text)(document, new URL(url), performance)
  return tags.map(({ name, content }) => `${name}: ${content}`)
}

test('the script matches as a server does, and its rules can be read back', () => {
  const paths = fc.array(fc.constantFrom(...pathsUpTo(4, ['a', 'b', '/', '$'])), { minLength: 5, maxLength: 5 })
  fc.assert(
    fc.property(patterns, paths, (pattern, some) => {
      const { text } = scriptFor([{ pattern, directives: ['noindex'] }])
      const readBack = rulesOfScript(text)
      for (const path of some) {
        expect(tagsAt(text, `https://a.example${path}`).length > 0).toBe(fitsPath(pattern, path))
        expect(readBack('', path).length > 0).toBe(fitsPath(pattern, path))
      }
    }),
    { seed: 9, numRuns: runs(200) },
  )
})

test("the script and its reader give the middleware's answers", () => {
  fc.assert(
    fc.property(indexingRules, (rules) => {
      const { text } = scriptFor(rules)
      const answersOf = (rulesAt) =>
        SMALL_URLS.map((url) => rulesAt(url).map(({ directives }) => `Robots: ${directives}`))
      const [expected, readBack] = [answersOf(indexingMatcher(rules)), rulesOfScript(text)]
      expect(SMALL_URLS.map((url) => tagsAt(text, `https://a.example${url}#?a`))).toEqual(expected)
      expect(answersOf((url) => readBack('a.example', url))).toEqual(expected)
    }),
    { seed: 25, numRuns: runs(100) },
  )
})

test.each([
  ['https://a.example/caf%c3%a9', ['bingbot: noarchive, max-snippet:5']],
  ['https://a.b.copy.example./', ['Robots: noindex']],
  ['https://live.copy.example/', []],
  ['https://copy.example/', []],
])('%s gets %j', (url, expected) => {
  const { text } = scriptFor([
    { pattern: '/caf%C3%A9', directives: ['noarchive', 'max-snippet:5'], userAgent: 'bingbot' },
    { pattern: '/', directives: ['noindex'], host: '*.copy.example', exceptHosts: ['live.copy.example'] },
  ])
  expect(tagsAt(text, url)).toEqual(expected)
})

test('the script of 0.2.0 is read as it runs, with the query as part of every path', () => {
  const rulesAt = rulesOfScript(
    '(function addTags(entries) {\n\t// …\n})([["robots","noindex","",["/thanks","/*.pdf"]]])\n',
  )
  const urls = ['/thanks', '/thanks?order=7', '/view?file=a.pdf']
  expect(urls.map((url) => rulesAt('a.example', url))).toEqual([
    [{ directives: ['noindex'] }],
    [],
    [{ directives: ['noindex'] }],
  ])
})

test.each(['<!doctype html>', '(function () {\n})(window)', '(function () {\n})([1])'])('%j holds no rules', (text) =>
  expect(rulesOfScript(text)('a.example', '/')).toEqual([]),
)
