import { expect, test } from 'vitest'
import { CLOSED, SHOP, SHOP_FILE } from '../support/frameworks.js'
import { createSite } from '../support/site.js'
import { install, outside } from './install.js'

test("Vite+ hides no variable that decides, and never restores one environment's file for another", async () => {
  const site = createSite(
    {
      'index.html': '<title>Shop</title>',
      'robots.config.json': JSON.stringify(SHOP),
      'vite.config.js':
        "import robots from 'robotsmith/vite'\nexport default { plugins: [robots()], run: { tasks: { site: { command: 'vite build' } } } }",
    },
    outside({ needsNode24: true }),
  )
  await install(site, 'vite vite-plus')
  const fileWith = async (env) => (await site.succeed('vp run site', env)) && site.read('dist/robots.txt')
  for (const env of [
    { ROBOTS_ENV: 'staging' },
    { NETLIFY: 'true', CONTEXT: 'deploy-preview' },
    { GITHUB_REF: 'refs/pull/7/merge' },
  ]) {
    expect(await fileWith({})).toBe(SHOP_FILE)
    expect(await fileWith(env)).toMatch(CLOSED)
  }
  expect((await site.succeed('vp run site', { GITHUB_REF: 'refs/pull/7/merge' })).output).toContain('cache hit')
})
