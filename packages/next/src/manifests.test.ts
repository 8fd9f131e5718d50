import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { generateInFull } from '@robotsmith/core/generate'
import { checkBuild } from '@robotsmith/kit/checks/sources/build'
import { expect, onTestFinished, test } from 'vitest'
import { catchingMiddleware, routesOf } from './manifests.js'
import { userRulesOf } from './user-rules.js'

function built(manifests, config = {}) {
  const root = mkdtempSync(join(tmpdir(), 'manifests-'))
  onTestFinished(() => rmSync(root, { recursive: true }))
  mkdirSync(join(root, '.next/server'), { recursive: true })
  for (const [name, content] of Object.entries(manifests))
    writeFileSync(join(root, `.next/server/${name}-manifest.json`), JSON.stringify(content))
  return { root, config, options: {} }
}
const listing = (...names) => Object.fromEntries(names.map((name) => [name, 'file.js']))
const findings = (config, project) =>
  checkBuild(
    generateInFull(config, { env: {} }),
    routesOf(project, () => false),
  )

test('route groups, slots and optional parameters add nothing to a URL', () => {
  const entries = listing('/page', '/(shop)/cart/page', '/@modal/(a)/login/page', '/docs/[[...all]]/page')
  expect([...routesOf(built({ 'app-paths': entries }), () => false).pages]).toEqual(['/', '/cart', '/login', '/docs'])
})

test('a sitemap is served by a handler, and not by a page that takes any path', () => {
  const entries = listing(
    '/[slug]/page',
    '/live.xml/route',
    '/shop/sitemap/[__metadata_id__]/route',
    '/files/[[...all]]/route',
  )
  const { serves } = routesOf(
    built({ 'app-paths': entries, pages: listing('/api/map') }, { basePath: '/b' }),
    () => false,
  )
  const served = ['/b/live.xml', '/b/shop/sitemap/0.xml', '/b/api/map', '/b/files/a/s.xml']
  expect([...served, '/b/gone.xml', '/live.xml'].filter(serves)).toEqual(served)
})

test('a noindex that misses its route', () => {
  const project = built({ 'app-paths': listing('/thanks/page', '/done/page') })
  expect(findings({ noindex: ['/thanks/', '/done/', '/done$'] }, project)).toMatchObject([
    { code: 'route-missed', path: 'noindex[0]' },
  ])
})

test("a rule misses i18n's locales", () => {
  const project = built({ pages: listing('/cart', '/api/a') }, { i18n: { locales: ['en', 'fr'], defaultLocale: 'en' } })
  expect(findings({ disallow: ['/cart', '/api/'] }, project)).toMatchObject([
    { code: 'locale-missed', hint: expect.stringContaining('Add "/fr/cart".') },
  ])
})

test.each([
  ['^/.*$', 1],
  ['^/((?!robots.txt).*)$', 0],
])('a middleware that matches %s gives %i warnings', (regexp, count) => {
  const middleware = { middleware: { '/': { matchers: [{ regexp }] } } }
  expect(catchingMiddleware(built({ middleware }))).toHaveLength(count)
})

const i18n = { locales: ['en'], defaultLocale: 'en' }

test.each([
  [{ source: '/:all*' }, {}, 1],
  [{ source: '/:all*' }, { basePath: '/shop', i18n }, 1],
  [{ source: '/en/:all*', locale: false }, { i18n }, 1],
  [{ source: '/shop/:all*', basePath: false }, { basePath: '/shop' }, 1],
  [{ source: '/:path((?!robots.txt).*)' }, {}, 0],
  [{ source: '/:all*', has: [{ type: 'host', value: 'old.example' }] }, {}, 0],
])('the redirect %j with %j gives %i errors', async (rule, settings, count) => {
  const config = { ...settings, redirects: async () => [{ ...rule, destination: '/' }] }
  expect((await userRulesOf({ config, root: process.cwd() })).problems).toHaveLength(count)
})

test.each([
  ['/robots.txt', 'Remove that rule.'],
  ['/:all*', 'Leave the file out of its source, as in "/:all((?!robots.txt).*)".'],
  ['/:name.txt', 'Leave the file out of its source.'],
])('the hint for a redirect of %s', async (source, hint) => {
  const config = { redirects: async () => [{ source, destination: '/' }] }
  expect((await userRulesOf({ config, root: process.cwd() })).problems).toMatchObject([{ hint }])
})
