// Tags, `_headers` and the advice for Vercel give the middleware's answers, or decline the rule.
import { existsSync, readFileSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { validate } from '@robotsmith/core/config'
import { environmentOf } from '@robotsmith/core/generate'
import { dependsOnQuery, indexingMatcher, readInstructions } from '@robotsmith/core/protocol'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { indexingRules, MEANINGS, noindexedBy, SMALL_PATHS, SMALL_URLS } from '../../../../test/support/meaning.js'
import { runs } from '../../../../test/support/model.js'
import { createSite } from '../../../../test/support/site.js'
import { deliveriesOf } from './deliveries.js'
import { headersFileChannel } from './headers-file.js'
import { readBlocks } from './headers-text.js'
import { planDelivery } from './planner.js'
import { vercelChannel } from './vercel.js'

const pathOf = (url) => url.split('?')[0]
const wordsOf = (rules) => [...new Set(rules.flatMap(({ directives }) => directives))].sort()
const filesAt = (urls, kind) => [...new Set(urls.map(pathOf))].map((path) => ({ name: path, kind, urls: [path] }))
const deliveriesFor = (rules, files, fallback) =>
  deliveriesOf(rules, { files, base: '/', fallback, kindByContent: ({ kind }) => kind })
const rulesOf = (config) => environmentOf(validate(config).config, 'production').indexing

// Each channel gives a function for the rules that a URL gets, or nothing if it declines one.

/** The script runs the matcher on the rules that it is given, and has its own tests. */
function byTags(rules, urls) {
  const deliveries = deliveriesFor(rules, filesAt(urls, 'page'))
  return (url) =>
    deliveries
      .filter(({ files }) => files.some(({ name }) => name === pathOf(url)))
      .flatMap(({ rule, target }) => (target === 'pages' ? rule : indexingMatcher([rule])(url)))
}

const PLATFORMS = {
  // Every block that matches adds its header.
  WORKERS_CI: (blocks, path) =>
    blocks.filter(({ source }) => new RegExp(`^${source.replaceAll('.', '\\.').replace('*', '.*')}$`).test(path)),
  // The last one wins, and the slash before a star is optional.
  NETLIFY: (blocks, path) =>
    blocks
      .filter(({ source }) => new RegExp(`^${source.replace('/*', '/?*').replace('*', '.*')}$`, 'i').test(path))
      .slice(-1),
}

function sentByHeaders(platform, { root }, rules, files, deliveries) {
  const file = join(root, '_headers')
  rmSync(file, { force: true })
  const channel = headersFileChannel(file, { root, env: { [platform]: '1' }, rules, files })
  const { problems } = planDelivery(deliveries, [channel])
  channel.write()
  const blocks = readBlocks(existsSync(file) ? readFileSync(file, 'utf8') : '')
  if (problems.length > 0) return undefined
  return (url) => PLATFORMS[platform](blocks, pathOf(url)).flatMap(({ instructions }) => instructions)
}

const byHeaders = (platform) => (rules, urls, site) => {
  const files = filesAt(urls, 'document')
  return sentByHeaders(platform, site, rules, files, deliveriesFor(rules, files))
}

/** Pastes what each message advises, until the build passes. */
function byVercel(rules, urls, site) {
  const [{ root }, env, files, headers] = [site, { VERCEL: '1' }, filesAt(urls, 'document'), []]
  for (let builds = 0; builds < 4; builds++) {
    site.write('vercel.json', JSON.stringify({ headers }))
    const channels = [headersFileChannel(join(root, '_headers'), { root, env, rules, files }), vercelChannel(root, env)]
    const { problems } = planDelivery(deliveriesFor(rules, files), channels)
    const matches = (url) => (entry) => new RegExp(`^${entry.source}$`).test(pathOf(url))
    if (problems.length === 0) return (url) => readInstructions(headers.findLast(matches(url))?.headers[0].value ?? '')
    headers.push(
      ...problems.flatMap(({ hint }) => JSON.parse(`[${/vercel\.json: (\{.*\}\]\})/.exec(hint)?.[1] ?? ''}]`)),
    )
  }
  return undefined
}

const HEADERS = { Netlify: byHeaders('NETLIFY'), Cloudflare: byHeaders('WORKERS_CI'), Vercel: byVercel }

describe.each(Object.entries({ tags: byTags, ...HEADERS }))('%s', (name, channel) => {
  test.each(Object.entries(MEANINGS))('the table of %s', async (title, row) => {
    const rulesAt = channel(rulesOf(row.config), [...row.noindex, ...row.listed], createSite({}))
    if (name in HEADERS && title === 'queries') expect(rulesAt).toBeUndefined()
    else expect(await noindexedBy((url) => wordsOf(rulesAt(url)).includes('noindex'), row)).toEqual(row.noindex)
  })

  test('agrees with the matcher, or declines', () => {
    const site = createSite({})
    // A path with a query is for pages, and not for documents.
    const isFair = (rule) => name === 'tags' || !dependsOnQuery({ pattern: rule.pattern })
    const urls = SMALL_URLS.filter((url) => SMALL_PATHS.slice(0, 13).includes(pathOf(url)))
    let delivered = 0
    fc.assert(
      fc.property(indexingRules, (all) => {
        const rules = all.filter(isFair)
        const [sent, meant] = [channel(rules, urls, site), indexingMatcher(rules)]
        if (!sent) return
        delivered++
        expect(urls.map((url) => [url, wordsOf(sent(url))])).toEqual(urls.map((url) => [url, wordsOf(meant(url))]))
      }),
      { seed: 25, numRuns: runs(100) },
    )
    expect(delivered).toBeGreaterThan(runs(100) / 2)
  })
})

test.each([
  ['WORKERS_CI', { directives: ['noai'] }, '/apply', ['noai']],
  ['NETLIFY', { directives: ['noai'] }, '/about', ['noai']],
  ['NETLIFY', { directives: ['noindex'] }, '/apply', undefined],
  ['WORKERS_CI', { directives: ['noindex'], except: ['/app/login'] }, '/about', undefined],
])("with %s, an app's route under %j beside the page %s gets the header %j", (platform, given, page, words) => {
  const rules = [{ pattern: '/app/', ...given }]
  const files = [{ name: 'index.html', kind: 'page', urls: ['/'] }, ...filesAt([page], 'page')]
  const sent = sentByHeaders(platform, createSite({}), rules, files, deliveriesFor(rules, files, 'index.html'))
  expect(sent && wordsOf(sent('/app/7'))).toEqual(words)
})
