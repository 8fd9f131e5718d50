import { expect, test } from 'vitest'
import { astro } from '../support/frameworks.js'

test.each([
  ["{ site: process.env.SITE_URL, sitemap: '/s.xml' }", 503],
  ["{ disallow: process.env.IS_TEST ? '/test/' : [] }", 503],
  ["{ site: 'https://shop.example', sitemap: '/s.xml', comment: process.env.SITE_URL }", 200],
])('a server that was built as staging with %s, and is promoted, answers %i', async (config, status) => {
  const site = astro.site(astro.serverSettings, { 'robots.config.ts': `export default ${config}` })
  await site.succeed(astro.build, { ROBOTS_ENV: 'staging', SITE_URL: 'https://shop.example', IS_TEST: '1' })
  const server = await site.serve(astro.server, { ROBOTS_ENV: 'production' })
  expect((await server.get('/robots.txt')).status).toBe(status)
})
