import fc from 'fast-check'
import { expect, test } from 'vitest'
import { fits, pathsUpTo, runs } from '../../../../../test/support/model.js'
import { retag } from '../static/page-tags.js'
import { blocksFor, clashIn } from './headers-blocks.js'
import { patternOf, readBlocks, withBlocks, withoutOurLines } from './headers-text.js'

const DIRECTIVES = ['noindex', 'nofollow', 'nosnippet', 'noarchive']
const NOINDEX = [{ directives: ['noindex'] }]
const needsFor = (rules) => rules.map((rule) => ({ rule, target: 'app-routes', files: [] }))
const rulesOf = (pattern) =>
  fc.array(fc.record({ pattern, directives: fc.constantFrom(...DIRECTIVES).map((each) => [each]) }), { maxLength: 6 })
const wanted = (rules, path) =>
  [...new Set(rules.filter(({ pattern }) => fits(pattern, path)).flatMap(({ directives }) => directives))].sort()
const PATHS = pathsUpTo(3, ['a', 'b', '/'])

test('in _headers, the last block holds all the rules of its URL', () => {
  fc.assert(
    fc.property(rulesOf(fc.constantFrom('/', '/a', '/a/', '/a/b', '/a$', '/b/', '/*b$', '/*ab$')), (rules) => {
      const blocks = readBlocks(withBlocks('', blocksFor(needsFor(rules))))
      expect(clashIn(blocks, () => true, true)).toBeUndefined()
      // A head and a tail can't share letters in one path of _headers.
      for (const path of PATHS.flatMap((path) => [`${path}-`, `${path}-b`, `${path}-ab`])) {
        const last = blocks.findLast((block) => fits(patternOf(block), path))
        expect(last?.instructions.flatMap(({ directives }) => directives).sort() ?? []).toEqual(wanted(rules, path))
      }
    }),
    { seed: 9, numRuns: runs(200) },
  )
})

test("our lines go around the user's, and come out again", () => {
  const own = '/a/*\n  X-Robots-Tag: nofollow\n/b\n  Other: 1\n'
  const instructions = [{ directives: ['noarchive'], userAgent: 'bingbot' }, ...NOINDEX]
  const text = withBlocks(own, [
    { source: '/a/*', instructions },
    { source: '/c', instructions },
  ])
  expect(readBlocks(text)[0].instructions).toEqual([...NOINDEX, { directives: ['nofollow'] }, instructions[0]])
  expect(withoutOurLines(text)).toBe(own)
})

test.each([
  [true, 'noarchive', true],
  [true, 'noindex', false],
  [false, 'noarchive', false],
  [false, 'bingbot: noarchive', true],
])("where a later header replaces (%s), the user's %s clashes: %s", (isReplacing, value, isClash) => {
  const blocks = readBlocks(withBlocks(`/*\n  X-Robots-Tag: ${value}\n`, [{ source: '/a/*', instructions: NOINDEX }]))
  expect(Boolean(clashIn(blocks, ({ source }) => source === '/a/*', isReplacing))).toBe(isClash)
})

test.each([
  ['Latin-1', (text) => Buffer.from(text, 'latin1')],
  ['UTF-8 with a BOM', (text) => Buffer.from(`\ufeff${text}`)],
  ['UTF-16 LE', (text) => Buffer.from(`\ufeff${text}`, 'utf16le')],
  ['UTF-16 BE', (text) => Buffer.from(`\ufeff${text}`, 'utf16le').swap16()],
])('a page in %s keeps its bytes', (_, encode) => {
  const page = (tag) => encode(`<!doctype html><head>${tag}<title>café</title>`)
  const marked = retag(page(''), NOINDEX)
  expect(marked).toEqual(page('<meta name="robots" content="noindex" data-robotsmith>'))
  expect(retag(marked, [])).toEqual(page(''))
})

test.each([
  ['<head>\n<meta charset="utf-8">', '<title>a</title>'],
  ['<head><!-- a --><title>a</title><META http-equiv="Content-Type" content="text/html; charset=utf-8">', '<link>'],
  ['<head>', '<link><script>"<meta charset>"</script>'],
])('tags go after %j, and never ahead of the charset', (before, after) => {
  const tag = '<meta name="robots" content="noindex" data-robotsmith>'
  expect(retag(Buffer.from(before + after), NOINDEX).toString()).toBe(before + tag + after)
})
