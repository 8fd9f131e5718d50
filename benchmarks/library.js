import generateRobotstxt from 'generate-robotstxt'
import { isbot } from 'isbot'
import robotsParser from 'robots-parser'
import { diff, generate, identify, lint, parse } from 'robotsmith'
import { medians, ms, record } from './measure.js'
import { closedGroupsOf, headersOf, parameterFile, rulesOf, textOf, urlsFor } from './workloads.js'

export async function run() {
  await matching(10_000, 0.02)
  await matching(20, 0.33)
  await identifying()
  await generating()
  await growing()
  await closing()
  await respelling()
}

async function matching(count, most) {
  const [text, urls] = [textOf(rulesOf(count)), urlsFor(count)]
  const [file, peer] = [parse(text), robotsParser('https://shop.example/robots.txt', text)]
  const ours = () => urls.map((url) => file.match('Googlebot', url).allowed)
  const theirs = () => urls.map((url) => peer.isAllowed(url, 'Googlebot'))
  if (ours().join() !== theirs().join()) throw new Error('The two disagree, so their speeds say nothing.')
  const [own, other] = await medians(ours, theirs)
  record(`match, ${count} rules`, own / other, '× the time', { most }, ms(own, other))
}

async function identifying() {
  const headers = headersOf(5000)
  const ours = () => headers.map((header) => identify(header) !== undefined)
  const theirs = () => headers.map((header) => isbot(header))
  if (ours().join() !== theirs().join()) throw new Error('The two disagree, so their speeds say nothing.')
  const [own, other] = await medians(ours, theirs)
  record('identify, 5000 headers', own / other, '× the time', { most: 0.5 }, ms(own, other))
}

async function generating() {
  const rules = rulesOf(10_000)
  const [own, other] = await medians(
    () => generate(rules, { env: {} }),
    async () => await generateRobotstxt({ policy: [{ userAgent: '*', ...rules }] }),
  )
  record('generate, 10000 rules', own / other, '× the time', { most: 2, aim: 1 }, ms(own, other))
}

async function growing() {
  const works = (count) => {
    const rules = rulesOf(count)
    const [text, other] = [textOf(rules), textOf(rulesOf(count, 'b'))]
    return { generate: () => generate(rules, { env: {} }), lint: () => lint(text), diff: () => diff(text, other) }
  }
  const [small, large] = [works(1000), works(10_000)]
  if (!large.diff().exact) throw new Error('diff gave up, so its time says nothing.')
  for (const name of Object.keys(small)) {
    const [much, little] = await medians(large[name], small[name])
    record(`${name}, 10000 rules against 1000`, much / little, '× the time', { most: 25 }, ms(much, little))
  }
}

async function closing() {
  const [small, large] = [closedGroupsOf(300), closedGroupsOf(3000)]
  const generating = (config) => () => generate(config, { env: {} })
  const linting = (config) => {
    const { text } = generate(config, { env: {} })
    return () => lint(text)
  }
  for (const way of Object.keys(small))
    for (const [name, taskOf] of Object.entries({ generate: generating, lint: linting })) {
      const [much, little] = await medians(taskOf(large[way]), taskOf(small[way]))
      const work = `${name}, 3000 closed groups (${way}) against 300`
      record(work, much / little, '× the time', { most: 25 }, ms(much, little))
    }
}

async function respelling() {
  const [small, large] = [300, 3000].map((count) => {
    const [before, after] = [parameterFile(count), parameterFile(count, '*')]
    const { exact, verdicts } = diff(before, after)
    if (verdicts.length > 0) throw new Error('diff reports a change where there is none.')
    record(`diff, ${count} wildcard rules that gain a final *`, exact ? 0 : 1, ' inexact', { most: 0 }, '')
    return () => diff(before, after)
  })
  const [much, little] = await medians(large, small)
  record('diff, 3000 such rules against 300', much / little, '× the time', { most: 25 }, ms(much, little))
}
