// People follow a hint blindly. Each row here has a finding, and does what its hint says, with the hint's own text.
// Then the finding must be gone, no other may have come, and the home page must be as open as before.
import { generate, lint, parse } from '@robotsmith/core'
import { describe, expect, test } from 'vitest'
import { createSite } from '../../../../test/support/site.js'
import { startStaticBuild } from './start.js'

const SITE = 'https://shop.example'
const page = (head = '') => `<!doctype html><html><head><title>Shop</title>${head}</head></html>`
const pages = (...names) => Object.fromEntries(names.map((name) => [name, page()]))
const sitemap = (...urls) => ({
  'sitemap.xml': `<urlset>${urls.map((url) => `<url><loc>${new URL(url, SITE)}</loc></url>`).join('')}</urlset>`,
})

async function findingsOf(config, files = {}, base = '/') {
  const { root } = createSite({ 'index.html': page(), ...files })
  const log = { info() {}, warn() {} }
  try {
    const build = await startStaticBuild({ root, options: { config }, base, env: {}, staticFolders: [], log })
    return build.finish({ path: root, originPath: root }).diagnostics
  } catch (error) {
    if (!error.diagnostics) throw error
    return error.diagnostics
  }
}

/** The texts in double quotes in a hint's first sentence, before any second choice. */
const offered = (hint) => [...hint.split(/, or |\. [A-Z]/)[0].matchAll(/"([^"]+)"/g)].map(([, text]) => text)
const write = (key) => (config, hint) => ({ ...config, [key]: offered(hint) })
const writeIn = (holder, key) => (config, hint) => ({ ...config, [holder]: write(key)(config[holder], hint) })
const add = (key) => (config, hint) => ({ ...config, [key]: [config[key] ?? [], offered(hint)].flat() })
const remove = (key) => (config, hint) => expect(hint).toMatch(/remove/i) && { ...config, [key]: [] }
const paste = (config, hint) => ({ ...config, ...new Function(`return { ${/lint: \{.*\}/.exec(hint)[0]} }`)() })
const moveToBlock = (config, hint) => ({ ...config, disallow: [], block: /block: "(.*)"/.exec(hint)[1] })
const asException = (_, hint) =>
  expect(hint).toMatch(/indexing.*except|except.*indexing/) && {
    indexing: { paths: '/a/', except: '/a/b', noindex: true },
  }
const inGroup = (config, hint) => ({
  ...config,
  groups: { ...config.groups, disallow: /disallow: '(.*?)'/.exec(hint)[1] },
})

const CARD = { 'index.html': page('<meta property="og:image" content="/api/og.png">'), 'api/og.png': 'png' }

// biome-ignore format: one case a line
const IN_BUILD = [
  ['path-relative', { disallow: 'admin/' }, write('disallow')],
  ['path-relative', { disallow: 'GPTBot' }, moveToBlock],
  ['path-relative', { disallow: '@ai' }, moveToBlock],
  ['path-relative', { disallow: 'Googlebot' }, remove('disallow')],
  ['path-relative', { allow: 'GPTBot' }, remove('allow')],
  ['path-url', { disallow: `${SITE}/admin/` }, write('disallow')],
  ['path-url', { disallow: `${SITE}/` }, remove('disallow')],
  ['path-url', { noindex: `${SITE}/thanks` }, write('noindex'), pages('thanks.html')],
  ['path-fragment', { disallow: '/#/admin' }, remove('disallow')],
  ['path-dollar', { disallow: '/*$' }, write('disallow')],
  ...[{ noindex: { paths: '/a/', except: '/a/b' } }, { noindex: '/a/', except: '/a/b' }, { noindex: ['/a/', '!/a/b'] }].map((config, at) => [['invalid-value', 'unknown-key', 'path-relative'][at], config, asException, pages('a/b.html', 'a/c.html')]),
  ['path-empty', { disallow: '' }, remove('disallow')],
  ['selector-unknown', { block: 'ai-training' }, write('block')],
  ['selector-unknown', { block: 'AI Training' }, write('block')],
  ['selector-unknown', { block: '@ai-trainig' }, write('block')],
  ['agent-invalid', { block: 'GPTBot/1.0' }, write('block')],
  ['agent-misspelt', { block: 'GTPBot' }, write('block')],
  ...['Gemini', 'grok', 'ChatGPT', 'Meta AI', 'Meta', 'CommonCrawl', 'Apple Intelligence'].map((block) => ['agent-misspelt', { block }, write('block')]),
  ...['Bing', 'Copilot'].map((block) => ['agent-misspelt', { block }, remove('block')]),
  ...['Bing', 'Googelbot'].map((userAgent) => ['agent-misspelt', { indexing: { userAgent, nosnippet: true } }, writeIn('indexing', 'userAgent')]),
  ...['Gemini', 'GTPBot'].map((enforce) => ['agent-misspelt', { webServer: { type: 'nginx', enforce } }, writeIn('webServer', 'enforce')]),
  ['block-discarded', { block: 'GPTBot', groups: { userAgent: 'GPTBot', inherit: false } }, inGroup],
  ['search-blocked', { disallow: '/' }, paste],
  ['search-blocked', { block: 'bingbot' }, paste],
  ['search-noindexed', { noindex: true }, paste],
  ['sitemap-missing', { sitemap: '/learn/sitemap.xml' }, paste],
  ['sitemap-blocked', { disallow: '/*.xml$', sitemap: '/sitemap.xml' }, add('allow'), sitemap('/')],
  ['assets-blocked', { disallow: '/_next/' }, add('allow')],
  ['noindex-hidden', { disallow: '/a/', noindex: '/a/b' }, add('allow'), pages('a/b.html')],
  ['noindex-hidden', { disallow: '/a/b', noindex: '/a/' }, remove('disallow'), pages('a/b.html')],
  ['noindex-hidden', { disallow: '/groups', noindex: '/groups$' }, add('allow'), pages('groups.html', 'groups/7.html')],
  ['noindex-hidden', { disallow: ['/groups/', '/groups$', '/groups?'], noindex: '/groups$' }, (config) => ({ ...config, disallow: ['/groups/', '/groups?'] }), pages('groups.html')],
  ['route-missed', { disallow: '/groups/' }, add('disallow'), pages('groups.html', 'groups/7.html')],
  ['route-missed', { noindex: '/groups/' }, add('noindex'), pages('groups.html', 'groups/7.html')],
  ['prefix-catches', { disallow: '/thanks' }, write('disallow'), pages('thanks.html', 'thanksgiving.html')],
  ['prefix-catches', { noindex: '/thanks' }, write('noindex'), pages('thanks.html', 'thanksgiving.html')],
  ['locale-missed', { disallow: '/cart/' }, add('disallow'), pages('cart/index.html', 'fr/cart/index.html')],
  ['locale-missed', { noindex: '/cart/' }, add('noindex'), pages('cart/index.html', 'fr/cart/index.html')],
  ['locale-missed', { noindex: '/en/cart/' }, add('noindex'), pages('en/cart/index.html', 'fr/cart/index.html')],
  ['path-syntax', { disallow: '/(members)/' }, (config, hint) => expect(hint).toMatch(/^List the URLs/) && { ...config, disallow: '/account/' }],
  ['card-image-blocked', { disallow: '/api/' }, add('allow'), CARD],
  ['resource-blocked', { disallow: '/lib/' }, add('allow'), { 'index.html': page('<script src="/lib/a.js"></script>') }],
  ['noindex-hidden', { disallow: '/a/' }, add('allow'), { 'a/b/index.html': page('<meta name="robots" content="noindex">') }],
  ['outside-base', { disallow: '/drafts/' }, (config, hint) => ({ ...config, disallow: /"(.*)"/.exec(hint)[1] }), {}, '/docs/'],
]

const isHomeOpen = (config) => parse(generate(config, { env: {} }).text).match('Googlebot', '/').allowed

test.each(IN_BUILD)('the hint for %s in %j works', async (code, given, follow, files, base) => {
  const config = { site: SITE, ...given }
  const before = await findingsOf(config, files, base)
  expect(new Set(before.map((found) => found.code))).toEqual(new Set([code]))
  const after = follow(config, before[0].hint)
  expect(await findingsOf(after, files, base)).toEqual([])
  expect(isHomeOpen(after)).toBe(given.disallow !== '/')
})

const replaceValue = (text, { line, hint }) =>
  text
    .split('\n')
    .map((each, at) => (at === line - 1 ? each.replace(/: .*/, `: ${offered(hint)[0]}`) : each))
    .join('\n')
const removeLine = (text, { line, hint }) =>
  expect(hint).toMatch(/^Remove/) &&
  text
    .split('\n')
    .toSpliced(line - 1, 1)
    .join('\n')
const repeatShared = (text, { hint }) => {
  const lines = text.split('\n\n')[0].split('\n').slice(1)
  return `${text}\n${lines.filter((line) => !hint.includes(`"${line}"`)).join('\n')}`
}
const FOR_GOOGLE = '\n\nUser-agent: Googlebot\nDisallow: /tmp/'

test.each([
  ['path-relative', 'Disallow: admin/', replaceValue],
  ['path-relative', 'Disallow: GPTBot', removeLine],
  ['path-url', `Disallow: ${SITE}/admin/`, replaceValue],
  ['path-space', 'Disallow: /my files/', replaceValue],
  ['agent-misspelt', 'Allow: /\n\nUser-agent: Gemini\nDisallow: /', replaceValue],
  ['delay-ignored', 'Allow: /\n\nUser-agent: Googlebot\nAllow: /\nCrawl-delay: 5', removeLine],
  ['shared-rules-lost', `Disallow: /a/\nAllow: /a/b\nDisallow: /c/${FOR_GOOGLE}`, repeatShared],
  ['shared-rules-lost', `Disallow: /_next/\nDisallow: /a/${FOR_GOOGLE}`, repeatShared],
])('the hint for %s in the lines %j works', (code, lines, follow) => {
  const text = `User-agent: *\n${lines}`
  const [found, ...others] = lint(text)
  expect([found.code, others]).toEqual([code, []])
  const after = follow(text, found)
  expect(lint(after)).toEqual([])
  expect(parse(after).match('Googlebot', '/').allowed).toBe(true)
})

describe('no hint is given for what is right', () => {
  test.each([
    { disallow: '/groups/', noindex: '/groups$' },
    { disallow: ['/groups/', '/groups?'], allow: '/groups$', noindex: '/groups$' },
  ])('%j', async (config) => expect(await findingsOf(config, pages('groups.html', 'groups/7.html'))).toEqual([]))

  test('a translation may be left out on purpose', async () => {
    const indexing = { paths: ['/cart/', '/fr/cart/'], except: '/fr/cart/$', noindex: true }
    expect(await findingsOf({ indexing }, pages('cart/index.html', 'fr/cart/index.html', 'fr/cart/a.html'))).toEqual([])
  })

  test.each(['a/_payload.json', 'a/__data.json', 'a/q-data.json', 'a.data'])(
    'a rule for pages passes over %s',
    async (name) => expect(await findingsOf({ noindex: '/a' }, { ...pages('a/index.html'), [name]: '{}' })).toEqual([]),
  )

  test("Google's own group need not repeat a rule for scripts", () =>
    expect(lint(`User-agent: *\nDisallow: /_next/${FOR_GOOGLE}`)).toEqual([]))
})

test("a sitemap's link to another site is not blamed on site, unless all its links lead there", async () => {
  const hintFor = async (...urls) => (await findingsOf({ site: SITE }, sitemap(...urls)))[0].hint
  expect(await hintFor('/', 'https://blog.example/a')).toMatch(/^Take it out/)
  expect(await hintFor('https://blog.example/a')).toContain("the config's site")
})

test('each misspelt name gets its own fix', async () => {
  const block = ['GTPBot', 'Gemini', 'Grok', 'Claude', 'Mistral', 'Qwen', 'Kimi']
  expect(await findingsOf({ block })).toHaveLength(block.length)
})

describe('findings that are counted together', () => {
  const names = Array.from({ length: 8 }, (_, n) => `old/${n}.html`)
  const files = {
    ...Object.fromEntries(names.map((name) => [name, page('<meta name="robots" content="noindex">')])),
    ...pages('thanks.html', 'thanksgiving.html', 'thanks2.html'),
    ...sitemap(...names, 'thanks.html'),
  }
  const messagesOf = async (config) =>
    (await findingsOf({ site: SITE, ...config }, files)).map(({ message }) => message)

  test("leave out one that the user's own rule caused", async () =>
    expect(await messagesOf({ noindex: '/thanks$' })).toEqual([
      expect.stringContaining('7 more like it'),
      expect.stringContaining('this rule makes it noindex'),
    ]))

  test('leave out the accepted ones, whichever comes first', async () => {
    const lint = {
      'sitemap-url-noindex': { except: ['/old/0', '/old/1.html$'] },
      'prefix-catches': { except: '/thanks2' },
      'sitemap-url-blocked': { except: '/*.html$' },
    }
    const told = (await messagesOf({ disallow: '/thanks', lint })).join('\n')
    expect(told).toMatch(/old\/2.*5 more like it.*thanksgiving/s)
    expect(told).not.toMatch(/old\/[01]|thanks2|blocks it/)
  })
})

test.each([
  [{ 'delay-ignored': { except: '/a' } }, 'lint.delay-ignored', 'takes no paths'],
  [{ 'sitemap-missing': { exept: '/a' } }, 'lint.sitemap-missing.exept', 'not a key'],
  [{ 'sitemap-missing': { except: 'learn' } }, 'lint.sitemap-missing.except', 'starts with neither'],
  [{ 'sitemap-missing': { except: 7 } }, 'lint.sitemap-missing.except', "can't be 7"],
  [{ 'sitemap-missing': 'of' }, 'lint.sitemap-missing', "can't be the string"],
])('lint: %j is a mistake', async (lint, path, message) =>
  expect(await findingsOf({ lint })).toMatchObject([{ path, message: expect.stringContaining(message) }]),
)

test('lint says where it gives up on wildcards', () => {
  const rules = (type) => Array.from({ length: 1500 }, (_, n) => `${type}: /*${type}${n}*x$`).join('\n')
  const text = `User-agent: *\n${rules('Disallow')}\n\nUser-agent: FooBot\n${rules('Disallow')}\n${rules('Allow')}`
  expect(lint(text).map(({ code }) => code)).toContain('limit-reached')
})
