// Each case runs in a process of its own, under a cap on memory and time, and must end with a result or a clear error.
import { readdirSync } from 'node:fs'
import { expect, test } from 'vitest'
import { astro, SHOP, SHOP_FILE, STACK_FRAME, vite } from './support/frameworks.js'
import { cli, configOf, createSite, mockServer } from './support/site.js'

const MIB = 1024 * 1024
const CAPPED = { NODE_OPTIONS: '--max-old-space-size=768' }
const WITHIN = { timeout: 90_000 }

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

const cases = Object.keys(SHAPES).flatMap((shape) => [
  [shape, 500 * 1024],
  [shape, 10 * MIB],
])

test.for(cases)('%s, %i bytes', WITHIN, async ([shape, bytes]) => {
  const text = SHAPES[shape](bytes)
  const site = createSite({ 'a.txt': text, 'b.txt': 'User-agent: *\nAllow: /*a*b\nDisallow: /' })
  for (const command of [
    `test /${'ab'.repeat(1000)} --file a.txt`,
    'check a.txt',
    'diff a.txt b.txt',
    'import a.txt',
  ]) {
    const { status, stderr } = await site.run(`${cli} ${command} > /dev/null`, CAPPED)
    expect([0, 1], `${command}\n${stderr.slice(0, 2000)}`).toContain(status)
    expect(stderr).not.toMatch(STACK_FRAME)
  }
})

test('input past 10 MiB is refused, from a file, a device or a server that never ends', WITHIN, async () => {
  const endless = await mockServer((_, response) => {
    const more = () => response.write('#'.repeat(MIB))
    response.on('drain', more)
    more()
  })
  const site = createSite({ 'big.txt': '#'.repeat(10 * MIB + 1) })
  for (const source of ['big.txt', '/dev/zero', endless])
    expect(await site.run(`${cli} check ${source}`, CAPPED)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('10 MiB'),
    })
})

test('a server that stalls, or a config that waits for ever, is given up on', WITHIN, async () => {
  const stalling = await mockServer((_, response) => response.write('User-agent: *\n'))
  const site = createSite({ 'robots.config.js': 'export default () => new Promise(() => setInterval(() => {}, 1000))' })
  expect(await Promise.all([site.run(`${cli} check ${stalling}`), site.run(`${cli} build`)])).toMatchObject([
    { status: 2, stderr: expect.stringContaining('10 seconds') },
    { status: 1, stderr: expect.stringContaining('15 seconds') },
  ])
})

test.for([
  ['a file of exactly 500 KiB', "{ comment: 'x'.repeat(500 * 1024 - 27) }", 0],
  ['one byte more', "{ comment: 'x'.repeat(500 * 1024 - 26) }", 1],
  ['a million rules', "{ disallow: times(1e6, (n) => '/' + n) }", 1],
  ['ten thousand groups', "{ groups: times(1e4, (n) => ({ userAgent: 'Bot' + n, disallow: '/' + n })) }", 0],
  [
    'thousands of groups that repeat thousands of rules',
    "{ disallow: times(1e4, (n) => '/' + n), groups: times(1e4, (n) => ({ userAgent: 'Bot' + n, allow: '/' + n })) }",
    1,
  ],
  [
    'thousands of blocked crawlers over thousands of rules',
    "{ disallow: times(1e4, (n) => '/' + n), block: times(1e4, (n) => 'Bot' + n) }",
    0,
  ],
  ['thousands of shared groups', "{ groups: times(2e4, (n) => ({ userAgent: n % 2 ? '*' : 'Bot' + n })) }", 0],
])('a config with %s', WITHIN, async ([, config, expected]) => {
  const site = createSite({
    'robots.config.js': `const times = (length, make) => Array.from({ length }, (_, n) => make(n))\nexport default ${config}`,
  })
  const { status, stderr } = await site.run(`${cli} build --out robots.txt`, CAPPED)
  expect([status, stderr]).toEqual([expected, expect.stringContaining(expected ? '500 KiB' : 'for production')])
})

test('an output that cannot be written is an error, and leaves nothing behind', async () => {
  const site = createSite({ 'robots.config.ts': configOf(SHOP), 'out/robots.txt': 'old' })
  for (const [args, status] of [
    ['--out out/robots.txt/below.txt', 1],
    ['> /dev/full', 2],
  ])
    expect(await site.run(`${cli} build ${args}`)).toMatchObject({
      status,
      stderr: expect.stringContaining('could not be written'),
    })
  // A disk that fills up in the middle.
  site.write('robots.config.ts', configOf({ comment: 'x'.repeat(100_000) }))
  await site.fail(`trap '' XFSZ; ulimit -f 8; JITI_FS_CACHE=false ${cli} build --out out/robots.txt`)
  expect([readdirSync(`${site.root}/out`), site.read('out/robots.txt')]).toEqual([['robots.txt'], 'old'])
})

test('builds at once leave one whole file', async () => {
  const site = createSite({
    'robots.config.ts': configOf({ disallow: Array.from({ length: 10_000 }, (_, n) => `/${n}`) }),
  })
  const whole = await Promise.all(
    ['production', 'preview'].map(async (name) => (await site.succeed(`${cli} build --env ${name}`)).stdout),
  )
  await Promise.all(
    ['production', 'preview', 'production', 'preview'].map((name) =>
      site.succeed(`${cli} build --env ${name} --out out/robots.txt`),
    ),
  )
  expect(whole).toContain(site.read('out/robots.txt'))
  expect(readdirSync(`${site.root}/out`)).toEqual(['robots.txt'])
})

// Turbopack fails by itself on such letters below its root, so Next is tried as a project of its own, in compat.
test.each([
  ['vite', vite, '', vite.start],
  ['astro', astro, `${astro.serverSettings}, integrations: [robots({ perRequest: true })]`, astro.server],
])('%s in a folder with spaces and other letters', async (_, framework, settings, start) => {
  const site = framework.site(settings, {}, { prefix: 'my café 店 ' })
  await site.succeed(framework.build)
  for (const command of [start, framework.dev]) expect(await (await site.serve(command)).robots()).toBe(SHOP_FILE)
})

test('the handler keeps nothing for each of many hosts', WITHIN, async () => {
  const load = `import { once } from 'node:events'
    import { Agent, createServer, get } from 'node:http'
    import { createHandler } from 'robotsmith'
    const handle = createHandler(({ host }) => ({ comment: 'x'.repeat(4000), disallow: '/' + host }))
    const server = createServer(async ({ headers }, response) => response.end(await (await handle(new Request('http://localhost/', { headers }))).text()))
    await once(server.listen(0, '127.0.0.1'), 'listening')
    const to = { host: '127.0.0.1', port: server.address().port, agent: new Agent({ keepAlive: true }) }
    let asked = 0
    async function heapAfter(total) {
      await Promise.all(Array.from({ length: 8 }, async () => {
        while (asked < total) {
          const host = 'shop-' + asked++ + '.example'
          const [response] = await once(get({ ...to, headers: { host } }), 'response')
          if (!Buffer.concat(await response.toArray()).includes(host)) throw new Error('wrong file for ' + host)
        }
      }))
      for (let round = 0; round < 3; round++) await new Promise((done) => setTimeout(done, 50, gc()))
      return process.memoryUsage().heapUsed
    }
    const warm = await heapAfter(2000)
    console.log((await heapAfter(12_000)) - warm)
    process.exit()`
  const { stdout } = await createSite({ 'load.js': load }).succeed('node --expose-gc load.js')
  // A file kept for each host would take 40 MB.
  expect(Number(stdout)).toBeLessThan(4 * MIB)
})
