// What only real processes can show: a full disk, builds at once, and a folder with an unusual name.
import { closeSync, fstatSync, openSync, readdirSync } from 'node:fs'
import { setImmediate } from 'node:timers/promises'
import { expect, test } from 'vitest'
import { astro, SHOP, SHOP_FILE, vite } from './support/frameworks.js'
import { cli, configOf, createSite } from './support/site.js'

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

test('while several builds write one file, a reader always finds a whole one', async () => {
  const site = createSite({
    'robots.config.ts': configOf({ disallow: Array.from({ length: 10_000 }, (_, n) => `/${n}`) }),
  })
  const whole = await Promise.all(
    ['production', 'preview'].map(async (name) => (await site.succeed(`${cli} build --env ${name}`)).stdout),
  )
  await site.succeed(`${cli} build --env preview --out out/robots.txt`)
  const seen = new Set()
  // A file that is written in place keeps its inode, and so can be caught half written.
  const held = openSync(`${site.root}/out/robots.txt`)
  let isWriting = true
  const writers = Promise.all(
    ['production', 'preview', 'production', 'preview'].map((name) =>
      site.succeed(`${cli} build --env ${name} --out out/robots.txt`),
    ),
  ).finally(() => {
    isWriting = false
  })
  while (isWriting) {
    for (let reads = 0; reads < 100; reads++) seen.add(site.read('out/robots.txt'))
    await setImmediate()
  }
  await writers
  expect(fstatSync(held).nlink).toBe(0)
  closeSync(held)
  expect([...seen].filter((text) => !whole.includes(text)).map(({ length }) => length)).toEqual([])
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
