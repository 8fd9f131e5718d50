import { expect, test } from 'vitest'
import { LINT_RULES } from '../diagnostics/codes.js'
import { generate } from '../generate/generate.js'
import { lint } from './lint.js'
import * as rules from './rules/index.js'

const all = (rules) => `User-agent: *\n${rules}`

const FLAWS = [
  ['agent-cut', 'User-agent: Googlebot Image\nDisallow: /a/', 1],
  ['agent-cut', 'User-agent: /admin\nDisallow: /a/', 1],
  ['agent-misspelt', 'User-agent: ClaudBot\nDisallow: /', 1],
  ['agent-misspelt', 'User-agent: GPTBot\nUser-agent: GTPBot\nDisallow: /', 2],
  ['agent-misspelt', 'User-agent: ai-training\nDisallow: /', 1],
  ['agent-misspelt', 'User-agent: OpenAI\nDisallow: /', 1],
  ['agent-misspelt', 'User-agent: Omigili\nDisallow: /', 1],
  ['agent-misspelt', 'User-agent: Cluadbot\nDisallow: /', 1],
  ['assets-blocked', all('Disallow: /_next/\nAllow: /_next/static/'), 2],
  ['assets-blocked', all('Disallow: /_next/data/\nDisallow: /*?'), 3],
  ['assets-blocked', all('Disallow: /\nAllow: /$\nAllow: /about'), 2],
  ['sitemap-blocked', all('Disallow: /api/\nSitemap: https://a.example/api/sitemap.xml'), 2],
  ['sitemap-blocked', all('Disallow: /*?\nSitemap: https://a.example/index.php?sitemap=1'), 2],
  ['agent-overlap', 'User-agent: Foo\nDisallow: /a/\nUser-agent: Foo2\nDisallow: /b/', 3],
  ['assets-blocked', all('Disallow: /*.css$'), 2],
  ['clean-param-syntax', all('Clean-param: a, b'), 2],
  ['colon-missing', all('Disallow /a/'), 2],
  ['content-signal-syntax', all('Content-Signal: ai-train=n'), 2],
  ['content-usage-syntax', all('Content-Usage: Train-AI=n'), 2],
  ['delay-ignored', 'User-agent: Googlebot\nCrawl-delay: 5\nDisallow:', 2],
  ['delay-syntax', all('Crawl-delay: 5s'), 2],
  ['file-encoding', Buffer.from('\ufeffUser-agent: *', 'utf16le').toString(), 1],
  ['file-encoding', Buffer.from('User-agent: *', 'utf16le').toString(), 1],
  ['groups-merged', 'User-agent: bingbot\nCrawl-delay: 5\nUser-agent: FooBot\nDisallow: /a/', 1],
  ['groups-merged', 'User-agent: *\n\nUser-agent: FooBot\nDisallow: /a/', 1],
  ['host-directive', all('Host: a.example'), 2],
  ['invisible-character', all('Disallow: /a/\u00a0'), 2],
  ['key-unknown', all('Disalow: /a/'), 2],
  ['key-unknown', all('Alow: /a/'), 2],
  ['license-syntax', 'License: /rsl.xml', 1],
  ['line-too-long', all(`Disallow: /${'a'.repeat(17_000)}`), 2],
  ['line-unreadable', all('please stay out'), 2],
  ['noindex-directive', all('Noindex: /a/'), 2],
  ['not-utf8', Buffer.from(all('Disallow: /café'), 'latin1').toString(), 2],
  ['outside-group', 'Disallow: /a/', 1],
  ['path-dollar', 'User-agent: FooBot\nDisallow: /*$', 2],
  ['path-fragment', all('Disallow: /app#/admin'), 2],
  ['path-host', all('Disallow: /https://blog.a.example/'), 2],
  ['path-host', all('Disallow: //shop.example/admin'), 2],
  ['path-fragment', all('Disallow: #/admin'), 2],
  ['several-paths', all('Disallow: /a/;/b/'), 2],
  ['assets-blocked', all('Disallow: /_next/static/css/'), 2],
  ['line-unreadable', `<!-- cached -->\n${all('Disallow: /a/')}`, 1],
  ['path-relative', all('Disallow: admin/'), 2],
  ['path-space', all('Disallow: /my files/'), 2],
  ['path-syntax', all('Disallow: /users/:id'), 2],
  ['path-syntax', all('Disallow: /*.{png,jpg}'), 2],
  ['path-syntax', all('Disallow: /(de|fr)/cart/'), 2],
  ['path-syntax', all('Disallow: /posts/[slug]/edit'), 2],
  ['path-url', all('Disallow: https://a.example/x'), 2],
  ['rule-never-decides', all('Disallow: /a/\nAllow: /a/'), 2],
  ['rule-never-decides', all('Allow: /p/\nDisallow: /*p/'), 2],
  ['search-blocked', all('Disallow: /'), 2],
  ['several-agents', 'User-agent: FooBot BarBot\nDisallow: /', 1],
  ['several-directives', 'User-agent: * Disallow: /', 1],
  ['several-paths', all('Disallow: /a/,/b/'), 2],
  ['shared-rules-lost', all('Disallow: /a/\nUser-agent: FooBot\nAllow: /'), 3],
  ['sitemap-invalid', 'Sitemap: http://localhost:3000/s.xml', 1],
  ['sitemap-repeated', 'Sitemap: https://a.example/s.xml\nSitemap: https://a.example/s.xml', 2],
  ['too-large', all('#'.repeat(99).concat('\n').repeat(6000)), 5121],
  ['web-page', '\ufeff <!DOCTYPE html>\n<p>Sorry: no</p>\nmore', 1],
  ['wildcard-conflict', all('Disallow: /*.pdf$\nUser-agent: FooBot\nDisallow: /*.pdf$\nAllow: /docs/'), 5],
]

test.each(FLAWS)('%s, and nothing else (%#)', (code, text, line) => {
  expect(lint(text)).toMatchObject([{ code, line }])
})

test('every rule has a case above, and a code that the lint key takes', () => {
  const codes = expect.arrayContaining(Object.keys(rules))
  expect([FLAWS.map(([code]) => code), Object.keys(LINT_RULES)]).toEqual([codes, codes])
})

test.each([
  '',
  all(
    'Disallow: /a/ # why\nAllow: /a/b\nDisallow: /*?q=*\nCrawl-delay: 0.5\nContent-Signal: /blog/ search=yes, use=full',
  ),
  all('Disallow: /a/\n\nUser-agent: Mediapartners-Google\nDisallow:'),
  all('Disallow: /a/\n\nUser-agent: FooBot\nAllow: /a/'),
  'User-agent: BadBot\nUser-agent: SemrushBot-SA\nUser-agent: WebZIP\nUser-agent: Sogou web spider\nUser-agent: MJ12bot\nDisallow: /',
  all('Disallow: /a/\nAllow: /*/index.html'),
  all('Disallow: /*?filter[size]\nDisallow: /wiki/Special:Search'),
  'User-agent: spbot\nUser-agent: NPBot\nUser-agent: Linkbot\nUser-agent: Zealbot\nUser-agent: Awario\nUser-agent: OpenAI\nUser-agent: GPTBot\nDisallow: /',
  all('Disallow: /wp-admin/\nDisallow: /*?\nDisallow: /*page_next'),
  all('Disallow: /_next/\nAllow: /_next/static/\nAllow: /_next/image'),
  all('Disallow: /\nAllow: /$\nAllow: /wp-content/'),
  all('Disallow: /maps/\nSitemap: https://cdn.a.example/maps/1.xml'),
  all('Disallow: /api/\nAllow: /api/sitemap.xml$\nSitemap: https://a.example/api/sitemap.xml'),
  all('Disallow: /www.zip\nDisallow: /*;*'),
  'Clean-param: ref&sid /shop/\nLicense: https://a.example/rsl.xml',
])('a sound file gets nothing (%#)', (text) => {
  expect(lint(text)).toEqual([])
})

test('a crawler that is shut out needs neither scripts nor sitemaps', () => {
  const text = all('Disallow: /\nDisallow: /_next/\nAllow: /ads.txt\nSitemap: https://a.example/s.xml')
  expect(lint(text).map(({ code }) => code)).toEqual(['search-blocked'])
})

test("a sitemap on another host is not under the site's rules", () => {
  const codes = (sitemap) =>
    generate({ site: 'https://a.example', disallow: '/api/', sitemap }, { env: {} }).diagnostics.map(({ code }) => code)
  expect([codes('/api/s.xml'), codes('https://b.example/api/s.xml')]).toEqual([['sitemap-blocked'], []])
})

test('a flood of one kind is one finding', () => {
  expect(lint(all('Noindex: /a\n'.repeat(50)))).toMatchObject([
    { line: 2, message: expect.stringContaining('49 more') },
  ])
})

test("our own output is linted, at the config's places, and the lint key tunes it", () => {
  const config = {
    disallow: ['/*.pdf$', '/a/ /b/'],
    groups: [
      { userAgent: 'FooBot', allow: '/docs/' },
      { userAgent: 'BarBot', inherit: false },
    ],
  }
  const found = (lint) =>
    generate({ ...config, lint }, { env: {} }).diagnostics.map(({ code, path }) => `${code} ${path}`)
  expect(found()).toEqual(['several-paths disallow[1]', 'wildcard-conflict groups[0].allow'])
  expect(found({ 'several-paths': 'off' })).toHaveLength(1)
  expect(() => found({ 'wildcard-conflict': 'error' })).toThrow('"/docs/x.pdf"')
})

test("expect names the deciding line, in each environment's own file", () => {
  const config = { disallow: ['/x', '/jobs'], expect: { userAgent: '@search', allowed: '/jobs-report/' } }
  expect(() => generate(config, { environment: 'preview' })).toThrow(
    /expect\.allowed .* line 3, "Disallow: \/jobs".*\n.*disallow\[1\]/,
  )
  expect(() => generate({ environments: { staging: { expect: { allowed: '/' } } } }, { env: {} })).toThrow('in staging')
  expect(generate({ expect: { allowed: '/' } }, { environment: 'staging' }).diagnostics).toEqual([])
})
