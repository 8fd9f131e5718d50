// A regular expression that starts again at each character takes a hundred times as long for ten times the input.
import { createJiti } from 'jiti'
import { identify, localize, parse } from 'robotsmith'
import { medians, ms, record } from './measure.js'

const jiti = createJiti(import.meta.url)
const { isStagingNamed } = await jiti.import('../packages/core/src/environment/staging.ts')
const { matchesHome, namesQuery } = await jiti.import('../packages/core/src/protocol/index.ts')
const { configFailed } = await jiti.import('../packages/kit/src/load/unfinished.ts')
const { withoutOurLines } = await jiti.import('../packages/kit/src/channels/headers-text.ts')
const { rulesOfScript } = await jiti.import('../packages/kit/src/channels/script.ts')

const file = parse('User-agent: CCBot\nDisallow: /')
function identifyAfter(filler) {
  const header = `Mozilla/5.0 ${filler} (compatible; CCBot/2.0)`
  return [identify(header), file.match(header, '/')]
}

const WORKS = {
  'a host name': (length) => isStagingNamed(`${'a'.repeat(length)}.www.staging.example`),
  'a run of stars': (length) => [matchesHome(`${'*'.repeat(length)}a`), namesQuery('*'.repeat(length))],
  'a run of line ends': (length) => rulesOfScript(`(function${'\n'.repeat(length)}`)('a.example', '/'),
  'a run of spaces': (length) => configFailed(`a${' '.repeat(length)}b \n c`, undefined),
  'a line of _headers': (length) => withoutOurLines(`/a\n${'  X-Robots-Tag: '.repeat(length)}\n`),
  'a run of slashes': (length) => localize('/a', `/d${'/'.repeat(length)}e//`),
  'a User-Agent header': (length) =>
    ['(', 'yeti ', 'like gptbot ', 'x-', 'http://'].map((filler) => identifyAfter(filler.repeat(length))),
}

export async function run() {
  for (const [name, work] of Object.entries(WORKS)) {
    const [much, little] = await medians(
      () => work(15_000),
      () => work(1500),
    )
    record(`${name}, ten times as long`, much / little, '× the time', { most: 25 }, ms(much, little))
  }
}
