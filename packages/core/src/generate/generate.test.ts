import { describe, expect, test } from 'vitest'
import { localize } from '../config/define.js'
import { parse } from '../protocol/parse.js'
import { generate } from './generate.js'

const make = (config, options = {}) => generate(config, { env: {}, ...options })
const warningsOf = (config, options) =>
  make(config, options)
    .diagnostics.filter(({ severity }) => severity === 'warning')
    .map(({ code, path }) => `${code} ${path}`)

test('a message about one crawler of a shared group names the place of its own rule', () => {
  const block = ['GPTBot', 'CCBot', 'Googlebot']
  expect(warningsOf({ block })).toEqual(['search-blocked block[2]'])
  expect(() => make({ block, expect: { userAgent: 'CCBot', allowed: '/' } })).toThrow('Change block[1]')
})

test('writes every directive in its place', () => {
  const { text } = make({
    site: 'https://shop.example',
    comment: 'Two\r\nlines',
    license: 'https://shop.example/rsl.xml',
    disallow: ['/basket/', ' /my café/ ', '/a%2fb'],
    allow: '/basket/help',
    contentSignal: { search: true, 'ai-train': false },
    other: { 'Request-rate': '1/10' },
    block: ['gptbot', 'CCBot'],
    groups: { userAgent: 'BINGBOT', comment: 'Slowly', crawlDelay: 5, contentSignal: { use: 'reference' } },
    cleanParam: { params: ['ref', 'sid'], path: '/shop/' },
    sitemap: '/s.xml',
  })
  expect(text).toBe(`# Two
# lines

License: https://shop.example/rsl.xml

User-agent: *
Content-Signal: search=yes, ai-train=no
Request-rate: 1/10
Disallow: /my%20caf%C3%A9/
Allow: /basket/help
Disallow: /basket/
Disallow: /a%2Fb

User-agent: GPTBot
User-agent: CCBot
Content-Signal: search=yes, ai-train=no
Request-rate: 1/10
Disallow: /

# Slowly
User-agent: bingbot
Content-Signal: search=yes, ai-train=no, use=reference
Request-rate: 1/10
Crawl-delay: 5
Disallow: /my%20caf%C3%A9/
Allow: /basket/help
Disallow: /basket/
Disallow: /a%2Fb

Clean-param: ref&sid /shop/
Sitemap: https://shop.example/s.xml
`)
})

test('crawlers with the same rules in another order share a group', () => {
  const groups = [
    { userAgent: 'A', disallow: ['/a', '/b'] },
    { userAgent: 'C', disallow: ['/a', '/c'] },
    { userAgent: 'B', disallow: ['/b', '/a'] },
  ]
  expect(
    parse(make({ groups }).text).groups.map(({ userAgents }) => userAgents.map(({ name }) => name).join()),
  ).toEqual(['*', 'A,B', 'C'])
})

test('"Disallow: /*" is added only where it changes no verdict', () => {
  expect(make({ disallow: '/', allow: '/$' }).text).toBe('User-agent: *\nAllow: /$\nDisallow: /\nDisallow: /*\n')
  expect(make({ disallow: '/', allow: '*' }).text).not.toContain('/*')
})

test.each([
  [{ block: '@ai' }, true],
  [{ groups: { userAgent: '@ai-training', disallow: '/' } }, true],
  [{ block: '@ai', groups: { userAgent: '@ai-training', allow: '/docs/' } }, false],
  [{ disallow: '/', block: 'GPTBot' }, false],
])('the usage token for %j: %s', (config, isNamed) => {
  expect(make(config).text.includes('__usage_ai-training')).toBe(isNamed)
})

test('a comment stays a comment', () => {
  const { text } = make({ comment: 'a\u2028Disallow: /\u0085b\0c\u001b[31m\ud800' })
  expect(text).toBe('# a\n# Disallow: /\n# b c [31m\ufffd\n\nUser-agent: *\nAllow: /\n')
})

describe('environments', () => {
  const config = {
    site: 'https://a.example',
    disallow: '/admin/',
    sitemap: '/s.xml',
    groups: { userAgent: 'GPTBot', allow: '/' },
  }
  const fileOf = (own) => parse(make({ ...config, environments: { x: own } }, { environment: 'x' }).text)

  test("a block outranks production's group", () => {
    expect(fileOf({ access: 'public', block: 'GPTBot' }).match('GPTBot', '/').allowed).toBe(false)
  })

  test('noindex lets in search engines, and not those that fall back to them', () => {
    const file = fileOf({ access: 'noindex' })
    const open = ['Googlebot', 'Applebot', 'ImagesiftBot', 'AdsBot-Google', 'GPTBot', 'Other'].filter(
      (name) => file.match(name, '/').allowed,
    )
    expect([open, file.match('Googlebot', '/admin/').allowed, file.sitemaps]).toEqual([
      ['Googlebot', 'Applebot'],
      false,
      [],
    ])
  })

  test("a preview stops for production's errors, but not for its sitemaps or lesser warnings", () => {
    expect(make({ sitemap: '/s.xml', disallow: '/_next/' }, { environment: 'preview' }).diagnostics).toEqual([])
    expect(() => make({ disallow: '/', lint: { 'search-blocked': 'error' } }, { environment: 'preview' })).toThrow(
      'search-blocked',
    )
  })
})

describe('sitemaps', () => {
  test.each([
    ['https://a.example', '/docs', 's.xml', 'https://a.example/docs/s.xml'],
    ['https://a.example/docs', '/docs/v2/', 's.xml', 'https://a.example/docs/v2/s.xml'],
    ['https://a.example/en', '/docs', 's.xml', 'https://a.example/en/docs/s.xml'],
    ['https://a.example', './', 'maps/ü.xml', 'https://a.example/maps/%C3%BC.xml'],
    [' HTTPS://Bücher.example/ ', 'https://cdn.example/x/', 's.xml', 'https://xn--bcher-kva.example/s.xml'],
  ])('%s with base %s and %s', (site, base, sitemap, url) => {
    expect(parse(make({ site, sitemap }, { base }).text).sitemaps).toEqual([url])
  })

  test("Netlify's URL is the default site, and anyone else's is not", () => {
    const env = { URL: 'https://n.example' }
    expect(
      make({ site: '', sitemap: '/s.xml' }, { env: { ...env, NETLIFY: 'true', CONTEXT: 'production' } }).text,
    ).toContain('https://n.example/s.xml')
    expect(() => make({ sitemap: '/s.xml' }, { env })).toThrow('site is not set')
  })

  test.each([
    { site: 'https://undefined', sitemap: '/s.xml' },
    { site: 'a.example', sitemap: '/s.xml' },
    { site: 'https://a.example', sitemap: 'undefined/s.xml' },
    { site: 'https://a.example', sitemap: 'a.example/s.xml' },
    { site: 'https://a.example', sitemap: '' },
    { site: 'https://me:secret@a.example', sitemap: '/s.xml' },
    { sitemap: 'http://[::1]:3000/s.xml' },
    { sitemap: 'ftp://a.example/s.xml' },
  ])('refuses %j', (config) => {
    expect(() => make(config)).toThrow(/^(?!.*secret).*sitemap-unresolved/)
  })
})

test('warns of rules and sitemaps outside the base', () => {
  const config = {
    site: 'https://a.example',
    disallow: ['/docs/a', '/b', '/*.pdf$'],
    sitemap: ['/s.xml', 't.xml', 'https://cdn.example/u.xml'],
  }
  expect(warningsOf(config, { base: '/docs' })).toEqual(['outside-base disallow[1]', 'outside-base sitemap[0]'])
})

test('localize', () => {
  expect(localize(['/a', '*.pdf', '/'], ['de', '/fr/', ''])).toEqual([
    '/a',
    '/de/a',
    '/fr/a',
    '*.pdf',
    '/',
    '/de/',
    '/fr/',
  ])
})

test('blames the rule that closes the site, not a short one beside it', () => {
  const { diagnostics } = generate({ disallow: ['/', '/a'], lint: { 'search-blocked': 'warning' } }, { env: {} })
  expect(diagnostics.find(({ code }) => code === 'search-blocked')?.path).toBe('disallow[0]')
})
