import { expect, test } from 'vitest'
import { generate } from '../generate/generate.js'

function errorsOf(config) {
  try {
    generate(config, { env: {} })
    return []
  } catch ({ diagnostics }) {
    return diagnostics
  }
}

test.each([
  [{ disallow: ' ' }, 'disallow', 'path-empty'],
  [{ allow: ['/a', 'b'] }, 'allow[1]', 'path-relative', '"/b"'],
  [{ disallow: 'https://a.example/x?y' }, 'disallow', 'path-url', '"/x?y"'],
  [{ disallow: '/#/admin' }, 'disallow', 'path-fragment'],
  [{ disallow: '/a\tb' }, 'disallow', 'path-unreadable'],
  [{ disallow: `/${'é'.repeat(3000)}` }, 'disallow', 'path-unreadable'],
  [{ disallow: '**$' }, 'disallow', 'path-dollar', '/*$*'],
  [{ disallow: /admin/ }, 'disallow', 'invalid-value', 'RegExp'],
  [{ disallow: [['/a']] }, 'disallow[0]', 'invalid-value', 'a list'],
  [{ disallow: null }, 'disallow', 'invalid-value'],
  [{ block: '' }, 'block', 'agent-invalid'],
  [{ block: 'GPTBot, CCBot' }, 'block', 'agent-invalid', 'more than one'],
  [{ block: 'FooBot GPTBot' }, 'block', 'agent-invalid', 'more than one'],
  [{ block: 'Googlebot News' }, 'block', 'agent-invalid', '"Googlebot-News"'],
  [{ block: 'GPTBot/1.2' }, 'block', 'agent-invalid', '"GPTBot"'],
  [{ block: 'Foo*' }, 'block', 'agent-invalid', '"Foo"'],
  [{ block: 'Foo 2#' }, 'block', 'agent-invalid'],
  [{ block: '@other' }, 'block', 'selector-unknown', '@search'],
  [{ block: 'gptbot', groups: [{ userAgent: 'GPTBot', allow: '/*' }] }, 'groups[0].allow', 'block-conflict'],
  [{ groups: [{ userAgent: [] }] }, 'groups[0]', 'agent-invalid'],
  [{ groups: { userAgent: 7 } }, 'groups.userAgent', 'invalid-value'],
  [{ groups: [{ userAgent: 'A', disalow: '/' }] }, 'groups[0].disalow', 'unknown-key', '"disallow"'],
  [{ policy: [] }, 'policy', 'unknown-key', 'inherit'],
  [{ host: 'a.example' }, 'host', 'unknown-key', 'site'],
  [{ crawlDelay: Number.POSITIVE_INFINITY }, 'crawlDelay', 'invalid-value'],
  [{ crawlDelay: '5' }, 'crawlDelay', 'invalid-value', 'number'],
  [{ contentUsage: { 'ai-train': false } }, 'contentUsage.ai-train', 'unknown-key', 'train-ai'],
  [{ contentSignal: { use: 'ful' } }, 'contentSignal.use', 'invalid-value', '"full"'],
  [{ other: { Disalowed: '/' } }, 'other.Disalowed', 'other-reserved'],
  [{ other: { 'User agent': '*' } }, 'other["User agent"]', 'other-reserved'],
  [{ other: { 'A\nDisallow': '/' } }, 'other["A\\nDisallow"]', 'invalid-value'],
  [{ other: { A: 'é'.repeat(9000) } }, 'other.A', 'invalid-value', 'longer than a line'],
  [{ license: `https://a.example/${'é'.repeat(3000)}` }, 'license', 'invalid-value', 'longer than a line'],
  [{ other: { A: ['b', 'c # d'] } }, 'other.A[1]', 'invalid-value'],
  [{ license: '/rsl.xml' }, 'license', 'invalid-value'],
  [{ cleanParam: { params: 'a&b' } }, 'cleanParam.params', 'invalid-value'],
  [{ cleanParam: { params: 'a', path: 'shop' } }, 'cleanParam.path', 'path-relative'],
  [{ site: 'https://a.example\nDisallow: /', sitemap: '/s.xml' }, 'site', 'invalid-value'],
  [{ environments: { production: {} } }, 'environments.production', 'environment-invalid'],
  [{ environments: { qa: {} } }, 'environments.qa', 'environment-invalid', 'access'],
  [{ environments: { qa: { access: 'open' } } }, 'environments.qa.access', 'invalid-value', 'public'],
  [{ environments: { stagging: {} } }, 'environments.stagging', 'environment-invalid', 'Did you mean "staging"?'],
  [{ environments: { test: {}, Test: {} } }, 'environments.Test', 'environment-invalid'],
  [{ environments: { test: { domains: {} } } }, 'environments.test.domains', 'unknown-key'],
  [{ lint: { 'search-blockd': 'off' } }, 'lint.search-blockd', 'unknown-key', 'search-blocked'],
  [{ expect: { allowed: 'jobs' } }, 'expect.allowed', 'path-relative'],
  [{ expect: [{ userAgent: 'A' }] }, 'expect[0]', 'invalid-value'],
  [{ noindex: 'thanks' }, 'noindex', 'path-relative'],
  [{ domains: { 'a.example': 'production' } }, 'domains', 'invalid-value', "'*'"],
  [{ domains: { '*': 'stagin' } }, 'domains["*"]', 'environment-unknown', 'staging'],
  [{ domains: { '*': 'test', 'https://a.example': 'test' } }, 'domains["https://a.example"]', 'invalid-value'],
])('mistake %#', (config, path, code, advice = '') => {
  const errors = errorsOf(config)
  expect(errors).toMatchObject([{ path, code, severity: 'error' }])
  expect(`${errors[0].message} ${errors[0].hint}`).toContain(advice)
})

test('wrong types, wrong values and sitemaps are reported together, and the config is left as it was', () => {
  const config = Object.freeze({
    disallow: Object.freeze([1, 'a']),
    alow: '/',
    sitemap: '/s.xml',
    environments: { qa: { allow: '' } },
  })
  expect(
    errorsOf(config)
      .map(({ path }) => path)
      .sort(),
  ).toEqual(['alow', 'disallow[0]', 'disallow[1]', 'environments.qa', 'environments.qa.allow', 'sitemap'])
})

test('undefined is the same as absent', () => {
  const config = {
    disallow: [undefined, '/a'],
    typo: undefined,
    groups: [undefined],
    other: { A: undefined },
    environments: { qa: undefined },
  }
  expect(generate(config, { env: {} }).text).toBe('User-agent: *\nDisallow: /a\n')
})

test.each([undefined, null, [], 'text', () => ({})])('%s is no config', (config) => {
  expect(errorsOf(config)).toMatchObject([{ code: 'invalid-value' }])
})

test("users' text in a message holds nothing that a terminal acts on", () => {
  expect(() => generate({ disallow: '\u001b[2J', '\u009b2J': 1 })).toThrow(/^[\n -~]+$/)
})
