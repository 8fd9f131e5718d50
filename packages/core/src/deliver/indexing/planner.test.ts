import { expect, test } from 'vitest'
import { urlsOf } from '../static/files.js'
import { needsOf } from './needs.js'
import { planDelivery } from './planner.js'

const noindex = (pattern, more = {}) => ({ pattern, directives: ['noindex'], path: 'noindex', ...more })
const need = (target, rule = noindex('/a'), more = {}) => ({ rule, target, files: [], ...more })
const refusal = { reason: 'it is full', fix: 'Empty it' }

test('a need goes to the first channel that takes it', () => {
  const picky = { targets: ['pages'], varies: 'never', refuses: ({ rule }) => rule.pattern === '/b' && refusal }
  const any = { targets: ['pages', 'files'], varies: 'by-domain' }
  const needs = [
    need('pages'),
    need('pages', noindex('/b')),
    need('files'),
    need('pages', noindex('/', { host: 'a.example' })),
  ]
  const { deliveries, problems } = planDelivery(needs, [picky, any])
  expect([deliveries.get(picky), deliveries.get(any), problems]).toEqual([needs.slice(0, 1), needs.slice(1), []])
})

test('what no channel takes is an error with its place, unless it is optional', () => {
  const full = { targets: ['files'], varies: 'never', refuses: () => refusal }
  const { problems } = planDelivery(
    [need('files'), need('server'), need('files', noindex('/c'), { isOptional: true })],
    [full],
  )
  expect(problems).toMatchObject([
    { code: 'noindex-undelivered', severity: 'error', path: 'noindex', message: expect.stringContaining('it is full') },
    { code: 'noindex-undelivered' },
  ])
})

test("optional needs give way before a channel's limit is an error", () => {
  const channel = { targets: ['files'], varies: 'never', refusesTogether: (needs) => needs.length > 1 && refusal }
  const [required, optional] = [need('files'), need('files', noindex('/b'), { isOptional: true })]
  expect(planDelivery([required, optional], [channel])).toEqual({
    deliveries: new Map([[channel, [required]]]),
    problems: [],
  })
  expect(planDelivery([required, required], [channel]).problems).toHaveLength(2)
})

test.each([
  ['/thanks', 'missing', ['pages thanks.html']],
  ['/thanks', 'app', ['pages thanks.html', 'app-routes?']],
  ['/than', 'app', ['pages thanks.html', 'app-routes']],
  ['/$', 'app', ['app-routes']],
  ['/*.pdf$', 'app', ['files a.pdf', 'app-routes?']],
  ['/', 'app', ['pages index.html thanks.html', 'files a.pdf']],
  ['/logo', 'server', ['files logo.png']],
  ['/search?', 'server', []],
  ['/thanks?', 'server', ['pages']],
  ['/other', 'unknown', ['server']],
  ['/other', 'missing', ['unmatched']],
])('%s where other URLs are %s', (pattern, otherUrls, expected) => {
  const files = ['index.html', 'thanks.html', 'a.pdf', 'logo.png'].map((name) => ({
    name,
    kind: { html: 'page', pdf: 'document' }[name.split('.')[1]] ?? 'other',
    urls: urlsOf(name, '/'),
  }))
  const { needs, unmatched } = needsOf([noindex(pattern)], { files, base: '/', otherUrls })
  const told = needs.map(({ target, files, isOptional }) =>
    [target + (isOptional ? '?' : ''), ...files.map(({ name }) => name)].join(' '),
  )
  expect([...told, ...unmatched.map(() => 'unmatched')]).toEqual(expected)
})
