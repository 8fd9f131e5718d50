import { afterEach, expect, test, vi } from 'vitest'
import { createHandler } from './handler.js'
import { createMiddleware } from './middleware.js'

const GPTBOT = 'Mozilla/5.0 (compatible; GPTBot/1.2; +https://openai.com/gptbot)'
const ask = (middleware, url, headers = {}, answer = new Response('page')) =>
  middleware(new Request(new URL(url, 'https://shop.example'), { headers }), () => answer)
const headerAt = async (...request) => (await ask(...request)).headers.get('x-robots-tag')

afterEach(() => {
  vi.restoreAllMocks()
  vi.useRealTimers()
})

const rules = createMiddleware(
  {
    mirrors: '*.pages.dev',
    noindex: '/*?print',
    indexing: [
      { 'max-snippet': -1, 'max-image-preview': 'large' },
      { paths: '/a', 'max-snippet': 50, unavailable_after: 'Sat, 01 Jun 2030 12:00:00 GMT' },
      { paths: '/a/b', none: true, 'max-image-preview': 'none', unavailable_after: '2031-01-01' },
      { paths: '/a/b', userAgent: 'BingBot', noarchive: true, nofollow: true },
    ],
  },
  { env: {} },
)

test.each([
  ['/', 'max-snippet:-1, max-image-preview:large'],
  ['/?print', 'noindex, max-snippet:-1, max-image-preview:large'],
  ['https://a.b.pages.dev/', 'max-snippet:-1, max-image-preview:large, noindex'],
  [
    '/a/b',
    'max-snippet:50, unavailable_after: 2030-06-01T12:00:00Z, noindex, nofollow, max-image-preview:none, bingbot: noarchive',
  ],
])('rules add up at %s', async (url, header) => {
  expect(await headerAt(rules, url)).toBe(header)
})

test('a page with no rule is handed back as it is, and any other keeps its stream, status and own header', async () => {
  const robots = createMiddleware({ noindex: '/a' }, { env: {} })
  const plain = new Response('page')
  expect(await ask(robots, '/', {}, plain)).toBe(plain)
  const stream = new ReadableStream()
  const marked = await ask(robots, '/a', {}, new Response(stream, { headers: { 'x-robots-tag': 'bingbot: nocache' } }))
  expect(marked.body).toBe(stream)
  expect(marked.headers.get('x-robots-tag')).toBe('noindex, bingbot: nocache')
  const moved = await ask(robots, '/a', {}, Response.redirect('https://shop.example/b', 308))
  expect([moved.status, moved.headers.get('location')]).toEqual([308, 'https://shop.example/b'])
})

test.each([
  [403, '/', GPTBOT],
  [200, '/docs/a', GPTBOT],
  [200, '/robots.txt', GPTBOT],
  [403, '/', 'FooBot/2.0'],
  [200, '/basket/', 'Mozilla/5.0 (compatible; Googlebot/2.1)'],
  [200, '/basket/', 'Mozilla/5.0 (Linux; Android 11; AI PONT) Chrome/140.0.0.0 Mobile Safari/537.36'],
  [200, '/basket/', ''],
  [200, '/basket/', 'Mozilla/5.0 (iPhone) AppleWebKit/605.1.15 Mobile/15E148 Instagram 300.0'],
  [200, '/basket/', 'Mozilla/5.0 (Linux; Android 10; CUBOT X30) Chrome/140.0.0.0 Mobile Safari/537.36 Instagram 300.0'],
])('enforce gives %i at %s to %s', async (status, url, agent) => {
  const config = { disallow: '/basket/', block: ['@ai', 'FooBot'], groups: { userAgent: 'GPTBot', allow: '/docs/' } }
  const response = await ask(createMiddleware(config, { env: {}, enforce: ['@ai', 'foobot', 'Instagram'] }), url, {
    'user-agent': agent,
  })
  expect([response.status, response.headers.get('cache-control') === 'no-store']).toEqual([status, status === 403])
})

test.each(['*', '@bots', true])('enforce: %s is refused', (enforce) => {
  expect(() => createMiddleware({}, { enforce })).toThrow(/^enforce /)
})

test.each([
  [{ noindex: true, sitemaps: '/sitemap.xml' }, /sitemaps/],
  [{ environments: { staging: { disallow: 'admin' } } }, /environments.staging.disallow/],
  [{ disallow: '/a', expect: { allowed: '/a' } }, /expect/],
  [undefined, /not an object/],
])('the mistake in %j is thrown at once, but a function or a handler answers 503', async (config, message) => {
  vi.spyOn(console, 'error').mockImplementation(() => {})
  expect(() => createMiddleware(config, { env: {} })).toThrow(message)
  for (const robots of [createMiddleware(() => config, { env: {} }), createHandler(config, { env: {} })])
    expect((await ask(robots, '/robots.txt')).status).toBe(503)
})

test('a server starts where only the deployed site knows the address of its sitemap', async () => {
  expect(await headerAt(createMiddleware({ sitemap: '/a.xml', noindex: true }, { env: {} }), '/')).toBe('noindex')
})

test('a misspelt name or a product in enforce is logged', () => {
  const warn = vi.spyOn(console, 'warn').mockImplementation(() => {})
  createMiddleware({}, { enforce: ['GTPBot', '@ai', 'FooBot', 'Grok'] })
  expect(warn.mock.calls).toEqual([
    [expect.stringContaining('Did you mean "GPTBot"?')],
    [expect.stringContaining('"GrokBot"')],
  ])
  warn.mockRestore()
})

test("a function's answer is kept for a minute, asked for once, and outlives a failure", async () => {
  const log = vi.spyOn(console, 'error').mockImplementation(() => {})
  vi.useFakeTimers({ toFake: ['Date'] })
  const cms = vi.fn(async () => ({ noindex: '/old' }))
  const robots = createMiddleware(cms, { env: {} })
  await Promise.all(Array.from({ length: 20 }, () => ask(robots, '/')))
  vi.advanceTimersByTime(59_000)
  expect([await headerAt(robots, '/old'), cms.mock.calls.length]).toEqual(['noindex', 1])

  vi.advanceTimersByTime(2000)
  cms.mockRejectedValue(new Error('down'))
  expect([await headerAt(robots, '/old'), log.mock.calls.length]).toEqual(['noindex', 1])
  const other = await Promise.all(['/robots.txt', '/old'].map((path) => ask(robots, `https://b.example${path}`)))
  expect(other.map(({ status }) => status)).toEqual([503, 200])

  cms.mockResolvedValue({ noindex: '/new' })
  expect([await headerAt(robots, '/old'), await headerAt(robots, '/new')]).toEqual([null, 'noindex'])
})

test('at most 1,000 hosts are kept, and one that is in use stays', async () => {
  const cms = vi.fn(() => ({}))
  const robots = createMiddleware(cms, { env: {} })
  for (let n = 0; n <= 1000; n++) for (const host of [`h${n}`, 'shop']) await ask(robots, `https://${host}.example/`)
  expect(cms).toHaveBeenCalledTimes(1002)
  await ask(robots, 'https://h0.example/')
  expect(cms).toHaveBeenCalledTimes(1003)
})

test("Node's request gets a message that names the Node middleware", async () => {
  for (const make of [createHandler, createMiddleware])
    await expect(make({})({ method: 'GET', url: '/', headers: {} })).rejects.toThrow('createNodeMiddleware')
})

test('a name in enforce is read as text', async () => {
  const name = 'C++ Bot 2'
  const middleware = createMiddleware({ block: name }, { env: {}, enforce: name })
  const statusFor = async (agent: string) =>
    (await middleware(new Request('https://shop.example/', { headers: { 'user-agent': agent } }), () => new Response()))
      .status
  expect([await statusFor('C++ Bot 2/1.0'), await statusFor('CC Bot 2/1.0')]).toEqual([403, 200])
})

test("a host's pages keep their environment from one request to the next, until ROBOTS_ENV changes", async () => {
  const env = {}
  const config = { site: 'https://shop.example', environments: { staging: { access: 'noindex' } } }
  const middleware = createMiddleware(config, { env })
  const headers = () => Promise.all(['/a', 'https://staging.shop.example/a'].map((url) => headerAt(middleware, url)))
  expect(await headers()).toEqual([null, 'noindex'])
  expect(await headers()).toEqual([null, 'noindex'])
  env.ROBOTS_ENV = 'staging'
  expect(await headers()).toEqual(['noindex', 'noindex'])
  env.ROBOTS_ENV = 'production'
  expect(await headers()).toEqual([null, null])
})
