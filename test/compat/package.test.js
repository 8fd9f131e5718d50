import { pathToFileURL } from 'node:url'
import { expect, inject, test } from 'vitest'
import { astro, SHOP_FILE, stockNext, vite } from '../support/frameworks.js'
import { createSite, repository } from '../support/site.js'
import { install, outside } from './install.js'
import { pinned, RELEASED_BEFORE } from './versions.js'

test('publint and attw pass', async () => {
  const site = createSite({})
  await site.succeed(`publint run "${inject('tarball')}" --strict`)
  // The package is ESM. Every Node that it supports can also require it.
  await site.succeed(`attw "${inject('tarball')}" --ignore-rules cjs-resolves-to-esm`)
})

test('an install from the tarball brings only jiti, on-headers and the two parsers, and builds', async () => {
  const site = vite.site('', {}, outside())
  await install(site)
  const { packages } = JSON.parse(site.read('package-lock.json'))
  expect(Object.keys(packages['node_modules/robotsmith'].dependencies)).toEqual([
    'htmlparser2',
    'jiti',
    'on-headers',
    'saxes',
  ])
  expect(Object.keys(packages).filter(Boolean).length).toBeLessThanOrEqual(12)
  expect((await site.succeed('npx robotsmith build')).stdout).toBe(SHOP_FILE)
})

test('an install from a git URL builds', async () => {
  const site = vite.site('', {}, outside())
  await site.succeed(`npm install --no-audit --no-fund ${pinned('vite')} "git+${pathToFileURL(repository)}"`)
  await site.succeed(vite.build)
  expect(site.read(vite.file)).toBe(SHOP_FILE)
})

test.each([
  ['Vite', vite, '', 'vite', vite.start],
  [
    'Astro',
    astro,
    `${astro.serverSettings}, integrations: [robots({ perRequest: true })]`,
    'astro@5 @astrojs/node@9 @astrojs/sitemap',
    astro.server,
  ],
  ['Next', stockNext, '', 'next react react-dom', stockNext.start],
])(
  "%s under pnpm's strict layout, in a folder with spaces and other letters",
  async (_, framework, settings, packages, start) => {
    // pnpm takes an age in minutes where npm takes a date.
    const age = Math.floor((Date.now() - Date.parse(RELEASED_BEFORE)) / 60_000)
    const files = { '.npmrc': `hoist=false\nminimum-release-age=${age}` }
    const site = framework.site(settings, files, outside({ prefix: 'my café 店 ' }))
    await site.succeed(`npx --yes ${pinned('pnpm')} add "${inject('tarball')}" ${pinned(packages)}`)
    await site.succeed(framework.build)
    for (const command of [start, framework.dev]) expect(await (await site.serve(command)).robots()).toBe(SHOP_FILE)
  },
)
