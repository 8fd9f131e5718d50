import { crawlers } from '@robotsmith/core/crawlers'
import { headerValue, type IndexingRule, indexingMatcher } from '@robotsmith/core/protocol'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { indexingRules, SMALL_URLS } from '../../../../../test/support/meaning.js'
import { fill, type Lookup, type Served } from './program.js'
import { refusalLookups, refusalsOf } from './refusal.js'
import { tagLookups } from './tag.js'

const LIVE: Served = { key: 'live', domains: ['*'], refusals: [], indexing: [] }

/** Gives a function that runs lookups as a server does, and returns the last one's value. */
function runner(lookups: Lookup[], flags = ''): (request: Record<string, string>) => string {
  const inJavaScript = (regex: string): RegExp =>
    new RegExp(regex.replaceAll('(?i:', '(?:').replace('?P<', '?<'), flags)
  const steps = lookups.map(([name, input, cases]) => ({
    name,
    input,
    cases: cases.map(([regex, value]) => ({ regex: inJavaScript(regex), value })),
  }))
  return (request) => {
    const values: Record<string, string> = { environment: LIVE.key, ...request }
    let result = ''
    for (const { name, input, cases } of steps) {
      const text = fill(input, values, (unknown) => expect.unreachable(`${unknown} is not set`))
      const found = cases.find(({ regex }) => regex.test(text))
      result = found?.value.replace('$1', found.regex.exec(text)?.[1] ?? '') ?? ''
      values[name] = result
    }
    return result
  }
}

const sorted = (header: string): string[] => header.split(', ').sort()

test('the header is the one that the matcher gives', () => {
  const agrees = (indexing: IndexingRule[]): void => {
    const run = runner(tagLookups([{ ...LIVE, indexing }]))
    const match = indexingMatcher(indexing)
    const urls: string[] = SMALL_URLS
    expect(urls.map((url) => [url, sorted(run({ host: 'shop.example', url }))])).toEqual(
      urls.map((url) => [url, sorted(headerValue(match(url)))]),
    )
  }
  fc.assert(fc.property(indexingRules, agrees), { seed: 1, numRuns: 100 })
})

function refuses(names: string[], agent: string, url = '/'): boolean {
  const refusals = refusalsOf('User-agent: *\nDisallow: /\n', names)
  return runner(refusalLookups([{ ...LIVE, refusals }]), 'i')({ url, agent }) !== ''
}

test.each([
  ['gptbot', 'Mozilla/5.0 AppleWebKit/537.36 (KHTML, like Gecko); compatible; GPTBot/1.2', true],
  ['gptbot', 'GPTBot', true],
  ['gptbot', 'Mozilla/5.0 (compatible; NotGPTBot/1.0)', false],
  ['gptbot', 'Reader/1.0 (+https://reader.example/gptbot)', false],
  ['googlebot', 'Googlebot-Image/1.0', false],
  ['slurp', 'Mozilla/5.0 (compatible; Yahoo! Slurp; http://help.yahoo.com/help/us/ysearch/slurp)', true],
  ['whatsapp', 'WhatsApp/2.24 A', true],
])('%s is looked for as a whole word in %s', (name, agent, isRefused) => {
  expect(refuses([name], agent)).toBe(isRefused)
  expect(refuses([name], agent, '/robots.txt?a')).toBe(false)
})

test.each([
  'Mozilla/5.0 (X11; Linux x86_64; rv:140.0) Gecko/20100101 Firefox/140.0',
  'Mozilla/5.0 (Linux; Android 13; CUBOT Build/TP1A) AppleWebKit/537.36 Chrome/120.0 Mobile Safari/537.36',
  'Mozilla/5.0 (Linux; Android 13; Yeti) AppleWebKit/537.36 Chrome/120.0 Mobile Safari/537.36',
  'Mozilla/5.0 (iPhone; CPU iPhone OS 17_0 like Mac OS X) AppleWebKit/605.1.15 Instagram 300.0 WhatsApp/2.24',
])('no name refuses the browser %s', (agent) => {
  const known = crawlers.map(({ token }) => token.toLowerCase())
  expect(refuses([...known, 'mozilla', 'chrome', 'firefox', 'cubot', 'instagram'], agent)).toBe(false)
})
