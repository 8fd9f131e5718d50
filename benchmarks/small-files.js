import { Readable } from 'node:stream'
import robotsParser from 'robots-parser'
import makeGuard from 'robots-txt-guard'
import parseForGuard from 'robots-txt-parse'
import { parse } from 'robotsmith'
import { medians, ms, record } from './measure.js'
import { filesIn, pathsFor, smallFiles } from './samples.js'

const ORIGIN = 'https://shop.example'
const AGENT = 'Googlebot'

export async function run() {
  // Peers read some real files differently from Google, so a few of those answers may differ.
  const sets = [{ name: 'small files', texts: smallFiles(), mayDiffer: 0 }]
  const folder = process.env.ROBOTS_SAMPLES
  if (folder) sets.push({ name: 'real files', texts: filesIn(folder), mayDiffer: 0.1 })
  for (const set of sets) {
    await matching(set)
    await parsing(set)
  }
}

async function matching(set) {
  const lookups = []
  for (const text of set.texts) {
    const [file, guard] = [parse(text), makeGuard(await parseForGuard(Readable.from([text])))]
    lookups.push(...pathsFor(text).map((path) => ({ file, guard, path })))
  }
  const ours = ({ file, path }) => file.match(AGENT, path).allowed
  const theirs = ({ guard, path }) => guard.isAllowed(AGENT, path)
  await compare('match', set, lookups, [ours, theirs], { most: 0.5, aim: 0.33 })
}

async function parsing(set) {
  const lookups = set.texts.flatMap((text) => pathsFor(text).map((path) => ({ text, url: ORIGIN + path })))
  const ours = ({ text, url }) => parse(text).match(AGENT, url).allowed
  const theirs = ({ text, url }) => robotsParser(`${ORIGIN}/robots.txt`, text).isAllowed(url, AGENT)
  await compare('parse and one match', set, lookups, [ours, theirs], { most: 0.67 })
}

/** Times only the lookups on which the two agree. */
async function compare(work, { name, texts, mayDiffer }, lookups, [ours, theirs], target) {
  const agreed = lookups.filter((lookup) => ours(lookup) === theirs(lookup))
  if (agreed.length < lookups.length * (1 - mayDiffer))
    throw new Error('The two disagree, so their speeds say nothing.')
  const [own, other] = await medians(
    () => agreed.map(ours),
    () => agreed.map(theirs),
  )
  const detail = `${ms(own, other)}, ${agreed.length} of ${lookups.length} lookups`
  record(`${work}, ${texts.length} ${name}`, own / other, '× the time', target, detail)
}
