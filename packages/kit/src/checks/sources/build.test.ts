import { generateInFull } from '@robotsmith/core/generate'
import { assetsIn } from '@robotsmith/core/lint'
import { expect, test } from 'vitest'
import { createSite } from '../../../../../test/support/site.js'
import { builtFiles } from '../../files/built.js'
import { checkBuild } from './build.js'

function check(config, { pages = [], ...routes }, options = {}) {
  const build = generateInFull(config, { env: {}, ...options })
  return [...build.diagnostics, ...checkBuild(build, { pages: new Set(pages), serves: () => true, ...routes })]
}
const codesOf = (...given) => check(...given).map(({ code }) => code)

const FOLDERS = { pages: ['/', '/account', '/fr/account', '/de/account'] }
const SEGMENT = { templates: ['/[locale]', '/[locale]/account/[id]'] }

test.each([
  [{ disallow: '/account' }, FOLDERS, 'Add "/fr/account", "/de/account".'],
  [{ noindex: ['/account', '/fr/account'] }, FOLDERS, 'Add "/de/account".'],
  [{ disallow: '/account/' }, SEGMENT, 'Add "/[locale]/account/" for each'],
  [{ disallow: ['/account/', '/de/basket'] }, SEGMENT, 'Add "/de/account/".'],
  [{ disallow: '/account' }, { pages: ['/french/account'], locales: ['french'] }, 'Add "/french/account".'],
])('a rule misses its locales (%#)', (config, routes, hint) => {
  expect(check(config, routes)).toMatchObject([{ code: 'locale-missed', hint: expect.stringContaining(hint) }])
})

test.each([
  [{ disallow: '/account/' }, true],
  [{ disallow: '/fr/account/' }, true],
  [{ disallow: '/*/account/' }, true],
  [{ noindex: '/fr/account/' }, true],
  [{ disallow: ['/fr/account/', '/fr/account$'] }, false],
  [{ disallow: '/blog/account/' }, false],
  [{ disallow: '/fr/' }, false],
])('%j misses a route under [locale]: %s', (config, isMissed) => {
  expect(codesOf(config, { templates: ['/[locale]', '/[locale]/account'] }).includes('route-missed')).toBe(isMissed)
})

test('the locale comes after the base path', () => {
  const [{ hint }] = check({ disallow: '/shop/cart' }, { pages: ['/shop/cart', '/shop/fr/cart'] }, { base: '/shop' })
  expect(hint).toBe('Add "/shop/fr/cart".')
})

test.each([
  ['/api/', '/api/og', { allow: ['/api/og$', '/api/og?'] }],
  ['/*?', '/posts/[id]/opengraph-image', { allow: ['/posts/*/opengraph-image$', '/posts/*/opengraph-image?'] }],
  ['/api/', '/api/og/[...slug]', { allow: ['/api/og/*'] }],
])('%s blocks the card image %s, until the hint is followed', (disallow, route, fix) => {
  const found = check({ disallow }, { resources: [route] })
  expect(found).toMatchObject([{ code: 'card-image-blocked', path: 'disallow' }])
  for (const pattern of fix.allow) expect(found[0].hint).toContain(`"${pattern}"`)
  expect(codesOf({ disallow, ...fix }, { resources: [route] })).toEqual([])
})

test('card images that one key blocks are one finding, which names each of them once', () => {
  const found = (lint) => check({ disallow: '/og/', lint }, { resources: ['/og/a.png', '/og/b.png', '/og/b.png'] })
  expect(found({})).toMatchObject([{ url: '/og/a.png', message: expect.stringMatching(/goes for "\/og\/b.png"\.$/) }])
  expect(found({ 'card-image-blocked': { except: '/og/a' } })).toMatchObject([
    { url: '/og/b.png', message: expect.not.stringContaining('The same') },
  ])
})

test('a card image that both a page and a route show is named once', () => {
  const { root } = createSite({ 'dist/index.html': '<meta property="og:image" content="/og.png">', 'dist/og.png': '' })
  const path = `${root}/dist`
  const build = generateInFull({ site: 'https://shop.example', disallow: '/og' }, { env: {} })
  expect(checkBuild(build, undefined, { path }, builtFiles(path))).toMatchObject([
    { code: 'card-image-blocked', message: expect.not.stringContaining('The same') },
  ])
})

test.each([
  [{ disallow: ['/account', '/*/account'] }, FOLDERS],
  [{ disallow: ['/account/', '/de/account/'] }, SEGMENT],
  [{ disallow: '/account', allow: ['/fr/account', '/de/account'] }, FOLDERS],
  [{ disallow: '/account' }, { pages: ['/account', '/my/account', '/v1/account'] }],
  [{ disallow: '/api/' }, { ...SEGMENT, resources: ['/api/login', '/api/ogre', '/api/og/data.json'] }],
  [{ disallow: '/account' }, { resources: ['/account/opengraph-image'] }],
  [{ block: '@social' }, { ...FOLDERS, resources: ['/api/og', '/opengraph-image.png'] }],
])('a sound site gets nothing (%#)', (config, routes) => {
  expect(codesOf(config, routes)).toEqual([])
})

test('a closed environment gets nothing', () => {
  const config = { disallow: ['/api/', '/account', '/_astro/'], environments: { staging: { allow: '/about' } } }
  const options = { environment: 'staging', assets: assetsIn(['/', '_astro']) }
  expect(codesOf(config, { ...FOLDERS, resources: ['/api/og'] }, options)).toEqual([])
})

test("a build's own assets take the place of the usual ones", () => {
  const reopened = { disallow: '/', allow: '/$' }
  const found = (config, prefix) => check(config, {}, { assets: assetsIn([prefix, 'x1']) })
  expect(found(reopened, '/')).toMatchObject([{ code: 'assets-blocked', hint: expect.stringContaining('"/x1/"') }])
  expect(found({ ...reopened, allow: ['/$', '/x1/'] }, '/')).toEqual([])
  expect(found(reopened, 'https://cdn.example')).toEqual([])
})
