import { expect, test } from 'vitest'
import { generate } from '../generate/generate.js'
import { lint } from '../lint/lint.js'
import { cutName } from '../protocol/agents.js'
import { parse } from '../protocol/parse.js'
import { identify } from './identify.js'
import { crawlersWithSources } from './list.js'
import { findCrawler, SELECTORS } from './registry.js'

const TOKENS = crawlersWithSources.map(({ token }) => token)
const CHROME = 'AppleWebKit/537.36 (KHTML, like Gecko) Chrome/140.0.0.0 Mobile Safari/537.36'
const phone = (model: string): string => `Mozilla/5.0 (Linux; Android 13; ${model}) ${CHROME}`

/** The name whose group a header obeys, in a file that gives each name a group. */
function obeyed(header: string, names: readonly string[] = TOKENS): string | undefined {
  const { match } = parse(names.map((name) => `User-agent: ${name}\nDisallow: /\n`).join(''))
  const line = match(header, '/').rule?.line
  return line === undefined ? undefined : names[line / 2 - 1]
}

test('every crawler is found in the usual forms of a header', () => {
  for (const crawler of crawlersWithSources)
    for (const header of [
      crawler.token,
      ` ${crawler.token.toUpperCase()}/1.0`,
      `${crawler.token}/2.1 (+https://a.example/)`,
      `${phone('Pixel 8')} (compatible; ${crawler.token}/2.1)`,
    ])
      expect(identify(header), header).toBe(crawler)
})

test.each([
  ['Mozilla/5.0 (compatible; DuckDuckBot-Https/1.1)', 'DuckDuckBot'],
  ['AdsBot-Google-Mobile-Apps/1.0', 'AdsBot-Google-Mobile'],
  ['amazon-kendra-web-crawler-42', 'amazon-kendra'],
  ['Brightbot 2.0', 'Brightbot'],
  ['Mozilla/5.0 (compatible; Yahoo! Slurp)', 'Slurp'],
  ['WhatsApp/2.24.1 A', 'WhatsApp'],
  [`${phone('Pixel 8')}; Bytespider`, 'Bytespider'],
  [phone('Pixel 8; Storebot-Google/1.0'), 'Storebot-Google'],
  [`${phone('Pixel 8')} Yeti/1.1 (+https://a.example/)`, 'Yeti'],
  [`${phone('Pixel 8')} Agent/AmazonBuyForMe`, 'AmazonBuyForMe'],
  ['Agent/AmazonBuyForMe', 'AmazonBuyForMe'],
  [`${phone('Pixel 8')} Agent-NovaAct/0.9`, 'NovaAct'],
  ['panscient.com', 'panscient.com'],
  ['TelegramBot (like TwitterBot)', 'TelegramBot'],
  ['Mozilla/5.0 (like Googlebot) GPTBot/1.0', 'GPTBot'],
  ['FeedReader/1.0 (like Googlebot)', 'Googlebot'],
])('%s is %s, for match too', (header, token) => {
  expect([identify(header)?.token, obeyed(header)]).toEqual([token, token])
})

test('no name, whole or cut, makes a crawler of a phone', () => {
  for (const model of [...TOKENS, ...TOKENS.map(cutName)])
    for (const header of [
      phone(model),
      phone(`${model} 5 Build/TP1A; wv`),
      `Dalvik/2.1.0 (Linux; Android 11; ${model})`,
    ])
      expect(identify(header), header).toBeUndefined()
})

const AI_APPS = ['Crawl', 'Crawlspace', 'Linguee', 'UseAI', 'newsai', 'LCC', 'Poseidon', 'Claude', 'QuillBot', 'Trae']

test.each([
  ...AI_APPS,
  'AI',
  'Yeti',
  'WhatsApp',
  'Yandex',
  'Daum',
  'Slurp',
  'TerraCotta',
  'Kangaroo',
  'Channel',
  'img',
])('a phone or an app named %s is no crawler', (name) => {
  for (const header of [
    phone(name),
    `${phone('Pixel 8')} ${name}/7.1`,
    `${phone('Pixel 8')} ${name}-Browser/7.1`,
    `${phone('Pixel 8')} [FBAN/FB4A;FBDV/${name};]`,
    `${phone('Pixel 8')} Instagram 300.0 Android (33/13; 420dpi; ${name}; qcom)`,
    `${name}/7.1 ${phone('Pixel 8')}`,
    `${name} Music/7.1 (iPhone; iOS 18.1)`,
  ])
    expect([identify(header), obeyed(header)], header).toEqual([undefined, undefined])
})

test.each([
  null,
  undefined,
  '',
  'Yandex/24.1 CFNetwork/1496 Darwin/23.5.0',
  'Other/1.0 (+https://a.example/googlebot; gptbot@a.example; ccbot.example)',
  'NotGooglebot/1.0',
  'Reagent/UseAI',
  'Googlebots/1.0',
])('%s names no known crawler', (header) => {
  expect(identify(header)).toBeUndefined()
})

test.each([
  ['FooBot/1.0 (like Googlebot)', 'FooBot'],
  ['FooBot/1.0 (compatible; Googlebot/2.1)', 'FooBot'],
  ['Mozilla/5.0 (compatible; FooBot/1.0; like Googlebot)', 'FooBot'],
  [phone('Pixel 8; FooBot/1.0'), 'FooBot'],
  ['Mozilla/5.0 (compatible; Googlebot-Mobile/2.1)', 'Googlebot-Mobile'],
  ['Mozilla/5.0 (compatible; Bar2Bot/1.0)', 'Bar2Bot'],
  ['Bar/1.0', undefined],
  ['Bar', 'Bar2Bot'],
  [phone('FooBot'), undefined],
])("among a file's own names, %s obeys %s", (header, name) => {
  expect(obeyed(header, ['Googlebot', 'Googlebot-Mobile', 'FooBot', 'Bar2Bot'])).toBe(name)
})

test.each(['(', 'yeti ', 'like gptbot ', 'x-', 'http://'])('a name is found after a run of "%s"', (filler) => {
  const header = `Mozilla/5.0 ${filler.repeat(50)} (compatible; CCBot/2.0)`
  expect([identify(header)?.token, obeyed(header)]).toEqual(['CCBot', 'CCBot'])
})

test("no name is listed twice, or cut by Google to another crawler's", () => {
  expect(new Set(TOKENS.map((token) => token.toLowerCase())).size).toBe(TOKENS.length)
  expect(TOKENS.filter((token) => cutName(token) !== token && findCrawler(cutName(token)))).toEqual([])
})

test('blocking by selector gives no warning', () => {
  const selectors = SELECTORS.filter((selector) => selector !== '@search')
  for (const block of [...selectors, selectors]) {
    const { text, diagnostics } = generate({ block }, { env: {} })
    expect([...diagnostics, ...lint(text)], String(block)).toEqual([])
  }
})
