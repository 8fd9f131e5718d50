// The answers for files at the size limit. They take some seconds, so they are not with the unit tests.
import { createRequire } from 'node:module'
import { expect, test } from 'vitest'
import { importText } from '../packages/cli/src/import/import.js'

const { diff, generate, lint, parse } = createRequire(import.meta.url)('../dist/index.js')

const KIB = 1024

/** Lines, for as long as they fit. */
function fill(bytes, line, start = 'User-agent: *\n') {
  const parts = [start]
  for (let n = 0, size = start.length; size + line(n).length <= bytes; size += line(n++).length) parts.push(line(n))
  return parts.join('')
}

const letters = (n) => n.toString(26).replace(/\d/g, (digit) => 'qrstuvwxyz'[digit])
const SHAPES = {
  'blank lines': (bytes) => fill(bytes, () => '\n'.repeat(1000)),
  comments: (bytes) => `# a\n${fill(bytes - 20, () => '#\n'.repeat(100), '')}# b\nUser-agent: *`,
  'one line': (bytes) => fill(bytes, () => ' *a,'.repeat(250), 'User-agent: *\nDisallow: /'),
  rules: (bytes) => fill(bytes, (n) => `${n % 2 ? 'Allow' : 'Disallow'}: /${n}/\n`),
  stars: (bytes) =>
    fill(
      bytes,
      (n) => `${n % 2 ? 'Allow' : 'Disallow'}: /${n.toString(2).replace(/./g, (bit) => `*${'ab'[bit]}`)}*c\n`,
    ),
  'unknown keys': (bytes) => fill(bytes, (n) => `k${n}: v\n`),
  groups: (bytes) => fill(bytes, (n) => `Disallow: /a/\nUser-agent: ${n % 2 ? '*' : letters(n)}\n`),
  'crawlers that each add to one large group': (bytes) =>
    [
      (n) => `User-agent: ${letters(n)}\n`,
      (n) => `Disallow: /*${n}\n`,
      (n) => `User-agent: ${letters(n)}\nAllow: /${n}\n`,
    ]
      .map((line) => fill(bytes / 3, line, ''))
      .join(''),
}

const OTHER = 'User-agent: *\nAllow: /*a*b\nDisallow: /'

test.for([
  ['blank lines', [], { '/': true }],
  ['comments', [], { '/': true }],
  ['one line', ['line-too-long', 'several-paths'], { '/a': true }],
  ['rules', [], { '/30000/': false, '/30001/': true }],
  ['stars', [], { '/ac': false, '/bc': true, [`/${'ab'.repeat(1000)}`]: true }],
  ['unknown keys', ['key-unknown'], { '/': true }],
  ['groups', ['agent-misspelt', 'shared-rules-lost'], { '/a/': false, '/b/': true }],
  ['crawlers that each add to one large group', ['agent-misspelt', 'rule-never-decides'], { '/a7': false, '/a': true }],
])('a file of %s', ([shape, codes, verdicts]) => {
  const verdictsOf = (file) =>
    Object.fromEntries(Object.keys(verdicts).map((url) => [url, file.match('q', url).allowed]))
  const text = SHAPES[shape](500 * KIB)
  const [before, after] = [parse(text), parse(OTHER)]
  expect(verdictsOf(before)).toEqual(verdicts)
  expect(new Set(lint(text).map(({ code }) => code))).toEqual(new Set(codes))

  const changes = diff(text, OTHER).verdicts
  for (const { userAgent, url, allowed } of [changes[0], changes.at(-1)])
    expect([before, after].map((file) => file.match(userAgent, url).allowed)).toEqual([!allowed, allowed])

  const small = SHAPES[shape](8 * KIB)
  const imported = generate(importText(small).config, { environment: 'production', env: {} }).text
  expect(verdictsOf(parse(imported))).toEqual(verdictsOf(parse(small)))
})

test('a file of 10 MiB is read to its end, and is too large for crawlers and for import', () => {
  const text = `${SHAPES.rules(10 * KIB * KIB - 20)}Disallow: /last`
  expect(parse(text).groups[0].rules.at(-1).line).toBe(text.split('\n').length)
  expect(lint(text)).toMatchObject([{ code: 'too-large' }])
  expect(() => importText(text)).toThrow('500 KiB')
})

test('import refuses a file whose config would give too large a one', () => {
  expect(() => importText(SHAPES['crawlers that each add to one large group'](500 * KIB))).toThrow('too-large')
})
