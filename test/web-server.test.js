// The files of the webServer key. test/compat/web-servers.test.js gives them to real servers.
import { expect, test } from 'vitest'
import { cli, configOf, createSite } from './support/site.js'

const BUILD = `${cli} build --out dist/`
const domains = { 'shop.example': 'production', '*': 'staging' }
const siteWith = (config, files) =>
  createSite({ 'robots.config.ts': configOf(config), 'dist/index.html': '<head></head>', ...files })

test("Apache's block leaves the rest of .htaccess as it was, and goes when the key does", async () => {
  const own = Buffer.from('# caf\xe9\r\nErrorDocument 404 /', 'latin1')
  const site = siteWith({ domains, webServer: { type: 'apache' } }, { 'dist/.htaccess': own })
  await site.succeed(BUILD)
  const first = site.read('dist/.htaccess', null)
  expect(first.toString()).toMatch(/^# BEGIN robotsmith\n/)
  expect(site.read('dist/robotsmith.staging.txt')).toContain('Disallow: /\n')
  expect(site.read('dist/robots.txt')).not.toContain('Disallow: /\n')
  await site.succeed(BUILD)
  expect(site.read('dist/.htaccess', null)).toEqual(first)

  site.write('robots.config.ts', configOf({}))
  await site.succeed(BUILD)
  expect(site.read('dist/.htaccess', null)).toEqual(own)
  expect(site.has('dist/robotsmith.staging.txt')).toBe(false)
})

test("a file of the user's is not replaced, and one of ours is", async () => {
  const site = siteWith({ webServer: { type: 'nginx', file: 'ops/site.conf' } }, { 'ops/site.conf': 'gzip on;\n' })
  expect(await site.fail(BUILD)).toMatch(/site\.conf was not written by robotsmith/)
  expect(site.read('ops/site.conf')).toBe('gzip on;\n')
  site.write('ops/site.conf', null)
  await site.succeed(BUILD)
  site.write('robots.config.ts', configOf({ noindex: '/a', webServer: { type: 'nginx', file: 'ops/site.conf' } }))
  await site.succeed(BUILD)
  expect(site.read('ops/site.conf')).toContain('noindex')
})

test.each([
  [
    'nginx',
    /→ robots\.nginx\.conf.*"include robots\.nginx\.conf;".*"add_header X-Robots-Tag \$robotsmith_tag always;"/,
  ],
  ['caddy', /→ robots\.caddy.*"import robots\.caddy"/],
  ['apache', /→ dist\/\.htaccess.*mod_alias.*"AllowOverride FileInfo"/],
])('each build says what it wrote for %s, and what the server needs', async (type, line) => {
  const site = siteWith({ noindex: '/a', webServer: { type } })
  expect((await site.succeed(BUILD)).output).toMatch(line)
  expect((await site.succeed(BUILD)).output).toMatch(line)
})

test('a preview build stays closed on the hosts that domains does not list', async () => {
  const site = siteWith({ domains: { '*': 'production' }, webServer: { type: 'caddy' } })
  await site.succeed(BUILD, { ROBOTS_ENV: 'preview' })
  expect(site.read('robots.caddy')).not.toContain('respond')
  expect(site.read('dist/robots.txt')).toContain('Disallow: /\n')
})

test('a build with no folder says that it wrote nothing for the server', async () => {
  const site = siteWith({ domains, webServer: { type: 'nginx' } })
  expect((await site.succeed(`${cli} build`)).stderr).toContain("need the built site's folder, and were not written")
})

test.each([
  [{ webServer: {} }, /webServer\.type.* is missing/],
  [{ webServer: { type: 'nginx', enforce: '*' } }, /would refuse browsers too/],
  [{ noindex: `/${'$'.repeat(1500)}a`, webServer: { type: 'nginx' } }, /longer line than nginx can read/],
])('mistake %# stops the build', async (config, message) => {
  expect(await siteWith(config).fail(BUILD)).toMatch(message)
})
