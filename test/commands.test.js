import { expect, test } from 'vitest'
import { runCommand } from './support/command.js'
import { SHOP, SHOP_FILE, STACK_FRAME } from './support/frameworks.js'
import { MEANINGS } from './support/meaning.js'
import { cli, createSite, mockServer } from './support/site.js'

const shop = (files) => createSite({ 'robots.config.json': JSON.stringify(SHOP), ...files })
const codesOf = ({ stdout }) => JSON.parse(stdout).map(({ code }) => code)
const plainText = (text) => (_, response) => response.setHeader('content-type', 'text/plain').end(text)

test('test gives the verdict, the line and its place in the config', async () => {
  const site = shop()
  expect((await site.succeed(`${cli} test /basket/1 https://shop.example/`)).stdout).toMatch(
    /^blocked +Googlebot +\/basket\/1 +line 2: Disallow: \/basket\/ +\(from disallow\)\nallowed/,
  )
  expect(JSON.parse((await site.succeed(`${cli} test / --agent @archive --env test --json`)).stdout)).toMatchObject([
    { allowed: false },
    { allowed: false },
    { allowed: false },
  ])
  expect((await site.run(`${cli} test basket`)).status).toBe(2)
})

const tested = async (site, urls, options) =>
  JSON.parse((await runCommand(site, 'test', urls, { json: true, ...options })).stdout)

test.each(Object.entries(MEANINGS))('test agrees with the table of %s', async (_, { config, noindex, listed }) => {
  const results = await tested(createSite({ 'robots.config.json': JSON.stringify(config) }), [...noindex, ...listed])
  expect(results.filter(({ indexing }) => indexing.includes('noindex')).map(({ url }) => url)).toEqual(noindex)
})

test("test gives a URL its host's environment, unless one is named", async () => {
  const urls = [
    '/',
    'http://localhost:3000/',
    'https://shop.example/',
    'https://staging.shop.example/',
    'https://a.example/',
  ]
  const environments = async (config, options, files) => {
    const site = createSite({ 'robots.config.json': JSON.stringify({ ...SHOP, ...config }), ...files })
    const results = await tested(site, urls, options)
    for (const { allowed, environment } of results) expect(allowed).toBe(environment.name === 'production')
    return results.map(({ environment }) => environment.name).join(' ')
  }
  const domains = { 'shop.example': 'production', '*': 'preview' }
  expect(await environments({})).toBe('production production production staging production')
  expect(await environments({ domains })).toBe('production production production preview preview')
  expect(await environments({ domains }, {}, { '.env': 'ROBOTS_ENV=test' })).toBe('test test production test test')
  for (const env of ['production', 'staging'])
    expect(await environments({ domains }, { env })).toBe(urls.map(() => env).join(' '))
})

test('test says that a host gets a 503, where its config has no file', async () => {
  const site = createSite({
    'robots.config.js': "export default ({ host }) => ({ sitemap: host === 'lost.example' ? '/sitemap.xml' : [] })",
  })
  const { stdout } = await site.succeed(`${cli} test https://lost.example/a https://shop.example/a --json`)
  expect(JSON.parse(stdout).map(({ allowed, status }) => [allowed, status])).toEqual([
    [false, 503],
    [true, undefined],
  ])
})

test('test calls a config function for each host, and says what it went by', async () => {
  const site = createSite({
    'robots.config.js': `export default ({ host }) => ({ site: '${SHOP.site}', noindex: '/' + (host ?? 'none') })`,
    'next.config.js': '',
  })
  const { stdout, stderr } = await site.succeed(
    `${cli} test /none https://a.example/a.example https://b.example/a.example https://uat.shop.example/`,
  )
  expect(stdout).toMatch(/^allowed.*noindex\nallowed.*noindex\nallowed.*Allow: \/\nblocked/)
  expect(stderr).toMatch(/"staging" on uat.shop.example \(.* has a staging name/)
  expect(stderr).toContain("Next's headers ignore letter case")
})

test("test gives one row to a selector's crawlers that have the same answer", async () => {
  const config = { block: '@ai', groups: [{ userAgent: 'GPTBot', allow: '/docs/' }] }
  const site = createSite({ 'robots.config.json': JSON.stringify(config) })
  const { stdout, stderr } = await runCommand(site, 'test', ['/', '/docs/'], { agent: ['@ai-search', '@ai-training'] })
  expect(stdout.trim().split('\n')).toEqual([
    expect.stringMatching(/^blocked +@ai-search \(\d+ crawlers\) +\/ /),
    expect.stringMatching(/^blocked +@ai-search \(\d+ crawlers\) +\/docs\/ /),
    expect.stringMatching(/^blocked +\w+, .* and \d+ more +\/ /),
    expect.stringMatching(/^blocked +\w+, .* and \d+ more +\/docs\/ /),
    expect.stringMatching(/^blocked +GPTBot +\/ /),
    expect.stringMatching(/^allowed +GPTBot +\/docs\/ /),
  ])
  expect(stderr).not.toContain('obeys')
})

test('diff and check lead with the loss of the whole site', async () => {
  const site = createSite({
    'robots.config.json': JSON.stringify({ disallow: '/basket/', allow: '/basket/share/' }),
    'closed.txt': 'User-agent: *\nDisallow: /\n',
  })
  const outputOf = async (...args) => {
    const { status, stdout } = await runCommand(site, ...args)
    expect(status).toBe(1)
    return stdout
  }
  const sides = ['robots.config.json', 'closed.txt']
  expect(await outputOf('diff', sides)).toContain('Any unnamed crawler\n  loses  the whole site\n')
  expect(await outputOf('diff', sides, { markdown: true })).toContain('- loses **the whole site**')
  expect(await outputOf('check', ['closed.txt'], { env: 'production' })).toContain(
    'Any unnamed crawler: loses the whole site',
  )
})

test('diff says who loses what', async () => {
  const site = shop({ 'old.txt': 'User-agent: GPTBot\nDisallow: /', 'same.txt': SHOP_FILE.toLowerCase() })
  expect(await site.run(`${cli} diff old.txt`)).toMatchObject({
    status: 1,
    stdout: 'Any unnamed crawler\n  loses  /basket/\n',
  })
  expect((await runCommand(site, 'diff', ['same.txt'])).status).toBe(0)
})

test('check lints every environment of the config, and gives its mistakes as results', async () => {
  const site = shop({
    'robots.config.json': JSON.stringify({ environments: { de: { access: 'public', disallow: '/_next/' } } }),
  })
  const result = await site.run(`${cli} check --json`, { CI: 'true', TURBO_HASH: 'a' })
  expect([result.status, codesOf(result)]).toEqual([0, ['assets-blocked']])
  expect((await runCommand(site, 'check', [], { strict: true })).status).toBe(1)
  site.write('robots.config.json', JSON.stringify({ disallow: 'x' }))
  expect(codesOf(await runCommand(site, 'check', [], { json: true }))).toEqual(['path-relative'])
})

test.each([
  ['a sound file', plainText(SHOP_FILE), []],
  ['a 404', (_, response) => response.writeHead(404).end(), ['http-status']],
  ['a 503', (_, response) => response.writeHead(503).end(), ['http-status']],
  ['an HTML fallback', (_, response) => response.end('<!doctype html><p>App'), ['web-page']],
  [
    'a wrong type',
    (_, response) => response.setHeader('content-type', 'text/html').end(SHOP_FILE),
    ['http-content-type'],
  ],
  [
    'five redirects',
    (request, response) =>
      request.url.length < 16
        ? response.writeHead(301, { location: `${request.url}x` }).end()
        : plainText(SHOP_FILE)(request, response),
    ['http-redirect', 'home-unread'],
  ],
  ['a redirect loop', (request, response) => response.writeHead(302, { location: request.url }).end(), ['http-status']],
  [
    'a redirect to a file',
    (_, response) => response.writeHead(302, { location: 'file:///robots.txt' }).end(),
    ['http-status'],
  ],
])('check of a site with %s', async (_, listener, codes) => {
  const page = `${await mockServer(listener)}/any/page`
  expect(codesOf(await runCommand(shop(), 'check', [page], { json: true }))).toEqual(codes)
})

test("check --env compares a site with the config, less the framework's sitemap", async () => {
  const site = shop()
  const origin = await mockServer(plainText(`${SHOP_FILE}Sitemap: https://shop.example/sitemap-index.xml`))
  const statuses = async () => [
    (await runCommand(site, 'check', [origin], { env: 'production', strict: true })).status,
    (await runCommand(site, 'diff', [origin])).status,
  ]
  expect((await runCommand(site, 'check', [origin], { env: 'production' })).status).toBe(1)
  expect(await statuses()).toEqual([1, 1])
  site.write('astro.config.mjs', '')
  expect(await statuses()).toEqual([0, 0])
  expect(await site.fail(`${cli} check ${origin} --env staging`)).toContain('[site-differs]')
  const closed = await mockServer(plainText((await runCommand(site, 'build', [], { env: 'staging' })).stdout))
  expect((await runCommand(site, 'check', [closed], { env: 'staging', strict: true })).status).toBe(0)
})

test.each(['check', 'import', 'diff', 'test / --file'])(
  '%s refuses what it cannot read, and keeps text as text',
  async (command) => {
    const site = shop({
      'wide.txt': Buffer.from(`\ufeff${SHOP_FILE}`, 'utf16le'),
      'odd.txt': 'User-agent: *\nDisallow: /\u001b[2J\n\u009b2J: \u001b]0;x\u0007\n',
    })
    for (const [name, cause] of [
      ['wide.txt', 'UTF-8'],
      ['gone.txt', 'no such file'],
      ['.', 'directory'],
    ]) {
      const { status, output } = await site.run(`${cli} ${command} ${name}`)
      expect([status, output]).toEqual([2, expect.stringContaining(cause)])
      expect(output).not.toMatch(STACK_FRAME)
    }
    for (const flag of ['', '--json'])
      expect((await site.run(`${cli} ${command} odd.txt ${flag}`)).output).not.toMatch(/(?!\n)\p{Cc}/u)
  },
)

test.each(['import', 'diff', 'test / --file'])('%s names a byte that is not UTF-8', async (command) => {
  const site = shop({ 'old.txt': Buffer.from('User-agent: *\nDisallow: /café', 'latin1') })
  expect((await site.run(`${cli} ${command} old.txt`)).stderr).toMatch(/old\.txt:2: .*\[not-utf8\]/)
})

test('every command has help, and crawlers lists a selector', async () => {
  const site = shop()
  const names = [...(await site.succeed(`${cli} --help`)).stdout.matchAll(/^ {2}(\w+)/gm)].map(([, name]) => name)
  expect(names).toContain('crawlers')
  for (const name of names) expect((await site.succeed(`${cli} ${name} --help`)).stdout).toMatch(/Usage: .*--json/s)
  expect(JSON.parse((await site.succeed(`${cli} crawlers @archive --json`)).stdout).map(({ token }) => token)).toEqual([
    'archive.org_bot',
    'Arquivo-web-crawler',
    'ia_archiver',
  ])
})

test.each(['build', 'build/', 'site/out'])('build --out %s asks for the folder, and writes no file', async (out) => {
  const site = shop()
  expect(await site.run(`${cli} build --out ${out}`)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('There is no folder'),
  })
  expect((await site.run(`test -e ${out}`)).status).toBe(1)
})

test('a crash is not taken for files that differ', async () => {
  const site = shop({
    'old.txt': SHOP_FILE,
    'break.cjs':
      "const { write } = process.stdout\nprocess.stdout.write = (...all) => { if (all[0]) throw new Error('Broken'); return write.apply(process.stdout, all) }",
  })
  expect(await site.run(`${cli} diff old.txt --json`, { NODE_OPTIONS: '-r ./break.cjs' })).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('Broken'),
  })
})
