import { expect, test } from 'vitest'
import { urlsOf } from '../files/built.js'
import { deliveriesOf } from './deliveries.js'
import { describePlan, planDelivery } from './planner.js'
import { unmatchedPaths } from './unmatched.js'

const noindex = (pattern, more = {}) => ({ pattern, directives: ['noindex'], path: 'noindex', ...more })
const delivery = (target, more = {}) => ({ rule: noindex('/a'), target, files: [], ...more })
const channel = (name, more = {}) => ({ name, carries: () => true, ...more })
const full = channel('full', { take: () => ({ reason: 'it is full', fix: 'Empty it' }) })
const takers = (plan) => [...plan.byChannel.keys()].map(({ name }) => name)

test('a need goes to each channel that takes it, up to the first that is sure', () => {
  const channels = [
    full,
    channel('other', { carries: () => false }),
    channel('maybe', { isUnsure: true }),
    channel('sure'),
    channel('last'),
  ]
  expect(takers(planDelivery([delivery('addresses')], channels))).toEqual(['maybe', 'sure'])
})

test('a need that no channel takes is an error with the first refusal, unless it is optional', () => {
  expect(planDelivery([delivery('files')], [full]).problems).toMatchObject([
    { code: 'noindex-undelivered', path: 'noindex', message: `"/a" can't be delivered: it is full.` },
  ])
  expect(planDelivery([delivery('files', { ifUndelivered: 'ignore' })], [full]).problems).toEqual([])
})

test('the log counts each page and route once', () => {
  const only = (target) => channel(target === 'pages' ? 'tag' : 'script', { carries: (each) => each.target === target })
  const deliveries = [
    delivery('pages', { files: ['a', 'b'] }),
    delivery('pages', { files: ['b'] }),
    delivery('addresses'),
    delivery('addresses', { rule: noindex('/', { host: 'a.example' }) }),
  ]
  expect(describePlan(planDelivery(deliveries, [only('pages'), only('addresses')]))).toBe(
    '2 pages by tag, 1 route and 1 mirror by script',
  )
})

function plan(rule, given) {
  const site = { files, base: '/', kindByContent, ...given }
  const deliveries = deliveriesOf([rule], site)
  return { deliveries, unmatched: unmatchedPaths([rule], deliveries, site) }
}

const KINDS = { html: 'page', pdf: 'document', png: 'other', js: 'code' }
const files = ['index.html', 'thanks.html', 'admin/index.html', 'a.pdf', 'logo.png', 'app.js'].map((name) => ({
  name,
  kind: KINDS[name.split('.')[1]],
  urls: urlsOf(name, '/'),
}))
const kindByContent = ({ kind }) => kind
const isReported = ({ ifUndelivered }) => ifUndelivered !== 'ignore'
const PAGES = 'index.html thanks.html admin/index.html'

test.each([
  ['/thanks', undefined, ['pages: thanks.html']],
  ['/thanks', 'index.html', ['pages: thanks.html', 'addresses: index.html']],
  ['/thanks$', 'index.html', ['pages: thanks.html']],
  ['/admin/', 'index.html', ['pages: admin/index.html', 'addresses: index.html']],
  ['/admin/users', 'index.html', ['addresses: index.html admin/index.html']],
  ['/$', 'index.html', ['addresses: index.html']],
  ['/$', undefined, ['pages: index.html']],
  ['/', 'index.html', [`pages: ${PAGES}`, 'files: a.pdf']],
  ['/logo', 'our-server', ['files: logo.png']],
  ['/search?', 'our-server', []],
  ['/thanks?', 'our-server', ['addresses: thanks.html']],
  ['/*?*print=', undefined, [`addresses: ${PAGES}`]],
  ['/*utm_source=', undefined, [`addresses: ${PAGES}`]],
  ['/a*?print', 'our-server', ['addresses: admin/index.html']],
  ['/l*?print', 'our-server', []],
  ['/*.pdf?', undefined, ['files: a.pdf']],
  ['/other', 'server', ['server: ']],
  ['/other', undefined, ['unmatched']],
])('%s, where %s answers other URLs', (pattern, fallback, expected) => {
  const { deliveries, unmatched } = plan(noindex(pattern), { fallback })
  const told = deliveries
    .filter(isReported)
    .map(({ target, files }) => `${target}: ${files.map(({ name }) => name).join(' ')}`)
  expect([...told, ...unmatched.map(() => 'unmatched')]).toEqual(expected)
})

const deliveriesFor = (rule, site = {}) => {
  const { deliveries, unmatched } = plan(rule, site)
  const describe = ({ target, files, ifUndelivered }) =>
    `${ifUndelivered ?? target}: ${files.map(({ name }) => name).join(' ')}`
  return [...deliveries.filter(isReported).map(describe), ...unmatched.map(() => 'unmatched')]
}

test.each([
  ['/', '/thanks$', undefined, ['pages: index.html admin/index.html', 'files: a.pdf']],
  ['/', '/thanks$', 'index.html', ['pages: admin/index.html', 'addresses: index.html', 'files: a.pdf']],
  ['/', '/thanks?a', undefined, ['pages: index.html admin/index.html', 'addresses: thanks.html', 'files: a.pdf']],
  ['/*?', '/admin/', undefined, ['addresses: index.html thanks.html']],
  ['/admin/', '/admin/lgoin', undefined, ['pages: admin/index.html', 'unmatched']],
  ['/admin/', '/admin/login', 'index.html', ['addresses: index.html admin/index.html']],
])('%s except %s, where %s answers other URLs', (pattern, except, fallback, expected) =>
  expect(deliveriesFor(noindex(pattern, { except: [except] }), { fallback })).toEqual(expected),
)

test.each([
  ['/logo', 'noimageai', ['warn: logo.png']],
  ['/', 'noimageai', [`pages: ${PAGES}`, 'warn: a.pdf logo.png']],
  ['/', 'max-snippet:50', [`pages: ${PAGES}`, 'warn: a.pdf']],
  ['/', 'max-snippet:-1', [`pages: ${PAGES}`]],
])('the files that %s needs for %s', (pattern, directive, expected) =>
  expect(deliveriesFor({ pattern, directives: [directive] })).toEqual(expected),
)

test("a prerendered site's 200.html has only the rules for its routes", () => {
  const page = { name: '200.html', kind: 'page', urls: urlsOf('200.html', '/') }
  const site = { files: [...files, page], appRoutes: ['/app/'] }
  expect(['/app/7', '/$', '/2', '/other'].flatMap((pattern) => deliveriesFor(noindex(pattern), site))).toEqual([
    'addresses: 200.html',
    'pages: index.html',
    'addresses: 200.html',
    'unmatched',
  ])
})

test('only the files that a rule matches are read, and no page for a rule of the whole site', () => {
  const read = []
  const kindByContent = ({ name, kind }) => read.push(name) && kind
  for (const pattern of ['/thanks', '/']) deliveriesFor(noindex(pattern), { kindByContent })
  expect(read).toEqual(['thanks.html', 'a.pdf', 'logo.png'])
})

test.each([
  ['/*_payload.json', ['files: admin/_payload.json']],
  ['/*.txt$', ['files: thanks.txt']],
  ['/app.js', ['warn: app.js']],
  ['/admin/', ['pages: admin/index.html']],
  ['/thanks', ['pages: thanks.html']],
  ['/robots', ['unmatched']],
])('code and data get %s only if it matches no page', (pattern, expected) => {
  const kinds = { 'admin/_payload.json': 'data', 'thanks.txt': 'document', 'app.js': 'code', 'robots.txt': 'setting' }
  const more = Object.entries(kinds).map(([name, kind]) => ({ name, kind, urls: urlsOf(name, '/') }))
  const site = {
    files: [...files.filter(({ kind }) => kind === 'page'), ...more],
    kindByContent: ({ name, kind }) => (name === 'thanks.txt' ? 'data' : kind),
  }
  expect(deliveriesFor(noindex(pattern), site)).toEqual(expected)
})
