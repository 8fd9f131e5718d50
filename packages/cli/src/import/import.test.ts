import { generate } from '@robotsmith/core/generate'
import { parse } from '@robotsmith/core/protocol'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { AGENTS, files, pathsUpTo, runs } from '../../../../test/support/model.js'
import { importText } from './import.js'

/** Runs the printed source, since that is what users get. */
function rebuild(source) {
  const config = new Function('defineConfig', source.replace(/^import.*\n\nexport default/, 'return'))((given) => given)
  return generate(config, { env: {} }).text
}

test('factors out the shared rules, and keeps comments', () => {
  const { source, diagnostics } = importText(`# Our shop
User-agent: *
Disallow: /admin/ # staff only
Disallow: /café/
Disallow: tmp/

# Scrapers
User-agent: gptbot
User-agent: CCBot
Disallow: /

User-agent: bingbot
Crawl-delay: 5
Disallow: /admin/
Disallow: /café/

User-agent: Googlebot
Disallow: /beta/

Sitemap: https://shop.example/s.xml`)
  expect(source).toBe(`import { defineConfig } from 'robotsmith'

export default defineConfig({
  comment: 'Our shop',
  disallow: [
    // staff only
    '/admin/',
    // Ignored by crawlers: Disallow: tmp/
    '/café/',
  ],
  block: [
    // Scrapers
    'GPTBot',
    'CCBot',
  ],
  groups: [
    { userAgent: 'bingbot', crawlDelay: 5 },
    { userAgent: 'Googlebot', disallow: '/beta/', allow: ['/admin/', '/caf%C3%A9/'] },
  ],
  sitemap: 'https://shop.example/s.xml',
})
`)
  expect(diagnostics).toMatchObject([
    { code: 'import-skipped', line: 5 },
    { code: 'shared-rules-lost', line: 17 },
  ])
})

test('a generated file comes back as itself', () => {
  const config = {
    disallow: '/',
    contentSignal: { search: true, use: 'full' },
    contentUsage: { 'train-ai': false },
    other: { 'Request-rate': '1/10' },
    groups: { userAgent: 'Googlebot', allow: '/' },
    cleanParam: { params: ['a', 'b'], path: '/x' },
    license: 'https://a.example/l.xml',
  }
  const { text } = generate(config, { env: {} })
  const { source } = importText(text)
  expect(source).not.toContain('inherit')
  expect(rebuild(source)).toBe(text)
})

test('text never becomes code', () => {
  const attack = "'`\\*/\u2028throw 1//\u001b"
  const { source } = importText(
    `# ${attack}\n#\n# b\nUser-agent: * # ${attack}\n# @ts-nocheck\nDisallow: /'\\\n${attack}\n__proto__: x\nconstructor: ');throw('`,
  )
  expect(source).not.toMatch(/[^\n -~]|\/\/ @ts/)
  expect(rebuild(source)).toContain("constructor: ');throw('\nDisallow: /'\\\n")
})

test('any file gives a config that means the same, with every comment', () => {
  const paths = pathsUpTo(3).concat('/a/index.html')
  const junk = fc.constantFrom(
    '',
    '',
    'User-agent:',
    'User-agent: A, B',
    'User-agent: X Googlebot',
    'Crawl-delay: 3',
    'Content-Signal: search=no',
    'Content-Usage: /a train-ai=n',
    'Sitemap: /s',
    'Host: a',
    'X-Y: z',
    'Allow: /a b',
    'Clean-param: a /b',
  )
  const property = fc.property(files, fc.infiniteStream(junk), (plain, extras) => {
    const lines = plain.split('\n').flatMap((line, index) => [`${line} # note-${index}.`, extras.next().value])
    const { source } = importText(lines.join('\n'))
    const [before, after] = [lines.join('\n'), rebuild(source)].map(parse)
    expect(
      AGENTS.flatMap((agent) =>
        paths.filter((path) => before.match(agent, path).allowed !== after.match(agent, path).allowed),
      ),
    ).toEqual([])
    for (const index of plain.split('\n').keys()) expect(source).toContain(`note-${index}.`)
  })
  fc.assert(property, { seed: 1, numRuns: runs(600) })
})

test('a group that merged by accident is reported', () => {
  const { diagnostics } = importText('User-agent: bingbot\nCrawl-delay: 5\n\nUser-agent: GPTBot\nDisallow: /')
  expect(diagnostics.map(({ code }) => code)).toEqual(['groups-merged', 'search-blocked'])
})

test.each([
  'Disallow: /a/\nDisallow: /b/\nUser-agent: Googlebot\nDisallow: /a/',
  'Disallow: /a/\nUser-agent: Googlebot\nDisallow:',
  'Disallow: /a/\nAllow: /a/x\nAllow: /a/y\nUser-agent: Googlebot\nDisallow: /a/\nAllow: /a/y',
  'Disallow: /a/\nUser-agent: Googlebot\nDisallow: /b/\nUser-agent: Googlebot-Image\nDisallow: /a/',
  'Disallow: /a/\nUser-agent: Googlebot\nDisallow: /\nUser-agent: Googlebot-Image\nAllow: /',
])('a shared rule added later reaches every crawler of %j', (text) => {
  const { config, source } = importText(`User-agent: *\n${text}`)
  expect(source).not.toContain('inherit')
  const file = parse(generate({ ...config, disallow: [...config.disallow, '/new/'] }, { env: {} }).text)
  expect(['Googlebot', 'Googlebot-Image'].filter((name) => file.match(name, '/new/').allowed)).toEqual([])
})

test('a group stands alone where an allow would open too much', () => {
  const { config } = importText('User-agent: *\nDisallow: /downloads/\nUser-agent: FooBot\nDisallow: /*.pdf$')
  expect(config.groups).toMatchObject([{ inherit: false }])
})

test('a group that stands alone lifts the block of its fallback openly', () => {
  const text =
    'User-agent: Googlebot\nDisallow: /\nUser-agent: Applebot\nDisallow: /*a\nUser-agent: *\nDisallow: /long/'
  expect(importText(text).config).toMatchObject({ block: ['Googlebot'], groups: [{ inherit: false, allow: ['/'] }] })
})

test('a page directive becomes a comment', () => {
  const { source } = importText('User-agent: *\nDisallow: /a\nMax-snippet: 50')
  expect(source).toContain('// Ignored by crawlers: Max-snippet: 50')
})

test('import gives paths, and keeps as it is a line that they cannot say', () => {
  const { config } = importText(
    'User-agent: *\nContent-Signal: search=yes\nContent-Signal: /café/ search=no\nContent-Usage: /a train-ai=n;x=1\nAllow: /\n',
  )
  expect(config.contentSignal).toEqual([{ search: true }, { paths: '/café/', search: false }])
  expect(config.other).toEqual({ 'Content-Usage': ['/a train-ai=n;x=1'] })
})

test.each([
  ['User-agent: bingbot\nDisallow: /', { 'search-blocked': 'warning' }],
  ['User-agent: *\nDisallow: /\n\nUser-agent: Googlebot\nAllow: /', { 'search-blocked': 'warning' }],
  ['User-agent: *\nDisallow: /', undefined],
])('%j is taken to mean its block of a search engine: %j', (text, lint) => {
  expect(importText(text).config.lint).toEqual(lint)
})

test.each([
  [['GPTBot', 'ClaudeBot', 'CCBot'], "'@ai-training' in"],
  [['GPTBot', 'PerplexityBot', 'ChatGPT-User'], "'@ai' in"],
  [['GPTBot', 'AhrefsBot', 'MJ12bot'], undefined],
])('a list of %j is kept, with a note that names %s', (names, selector) => {
  const { config, diagnostics } = importText(names.map((name) => `User-agent: ${name}\nDisallow: /\n`).join('\n'))
  expect(config.block).toEqual(names)
  expect(diagnostics.map(({ hint }) => /'@.* in/.exec(hint)[0].replace(/ place.*/, ''))[0]).toBe(selector)
})
