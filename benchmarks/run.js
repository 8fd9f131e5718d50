// Each figure is a ratio of two medians from this run. docs/benchmarks.md has the method.
import { execFileSync } from 'node:child_process'
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { cpus, tmpdir } from 'node:os'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import generateRobotstxt from 'generate-robotstxt'
import { isbot } from 'isbot'
import robotsParser from 'robots-parser'
import { createMiddleware, diff, generate, identify, lint, parse } from 'robotsmith'
import { Bench } from 'tinybench'
import { headersOf, rulesOf, textOf, urlsFor } from './workloads.js'

const repository = fileURLToPath(new URL('..', import.meta.url))
const results = []

const ROUNDS = 9
const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1]

/** The milliseconds of two tasks, from the round whose ratio is the median. Taking turns cancels a machine's drift. */
async function medians(...tasks) {
  const rounds = []
  for (let round = 0; round < ROUNDS; round++) {
    const bench = new Bench({
      time: 200,
      iterations: 3,
      warmup: round === 0,
      warmupTime: 400,
      warmupIterations: 3,
      throws: true,
    })
    for (const [index, task] of tasks.entries()) bench.add(String(index), task)
    rounds.push((await bench.run()).map(({ result }) => result.latency.p50))
  }
  const ratios = rounds.map(([first, second]) => first / second)
  return rounds[ratios.indexOf(median(ratios))]
}

function record(work, value, unit, target, detail) {
  const holds = 'least' in target ? value >= target.least : value <= target.most
  const goal = 'least' in target ? `≥ ${target.least}` : `≤ ${target.most}`
  results.push({ work, result: `${Number(value.toPrecision(3))}${unit}`, target: goal, holds, detail })
}

const ms = (...times) => times.map((time) => `${Number(time.toPrecision(3))} ms`).join(' against ')

async function matching(count, least) {
  const [text, urls] = [textOf(rulesOf(count)), urlsFor(count)]
  const [file, peer] = [parse(text), robotsParser('https://shop.example/robots.txt', text)]
  const ours = () => urls.map((url) => file.match('Googlebot', url).allowed)
  const theirs = () => urls.map((url) => peer.isAllowed(url, 'Googlebot'))
  if (ours().join() !== theirs().join()) throw new Error('The two disagree, so their speeds say nothing.')
  const [own, other] = await medians(ours, theirs)
  record(`match, ${count} rules`, other / own, '× the speed', { least }, ms(own, other))
}

async function identifying() {
  const headers = headersOf(5000)
  const ours = () => headers.map((header) => identify(header) !== undefined)
  const theirs = () => headers.map((header) => isbot(header))
  if (ours().join() !== theirs().join()) throw new Error('The two disagree, so their speeds say nothing.')
  const [own, other] = await medians(ours, theirs)
  record('identify, 5000 headers', other / own, '× the speed', { least: 2 }, ms(own, other))
}

async function generating() {
  const rules = rulesOf(10_000)
  const [own, other] = await medians(
    () => generate(rules, { env: {} }),
    async () => await generateRobotstxt({ policy: [{ userAgent: '*', ...rules }] }),
  )
  record('generate, 10000 rules', own / other, '× the time', { most: 3 }, ms(own, other))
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

async function serving() {
  const config = { ...rulesOf(20), noindex: '/thanks' }
  const [page, request] = [new Response(''), new Request('https://shop.example/about')]
  const [fromFunction, fromObject] = [async () => config, config].map((each) => createMiddleware(each, { env: {} }))
  const [own, other] = await medians(
    async () => await fromFunction(request, () => page),
    async () => await fromObject(request, () => page),
  )
  record('a request, config function against object', own / other, '× the time', { most: 2 }, ms(own, other))
}

async function installed(folder) {
  const run = (command, ...args) => execFileSync(command, args, { cwd: folder, stdio: 'pipe', encoding: 'utf8' })
  const tarball = run('npm', 'pack', repository, '--ignore-scripts').trim().split('\n').at(-1)
  writeFileSync(join(folder, 'package.json'), '{ "type": "module" }')
  run('npm', 'install', `./${tarball}`)
  const { packages } = JSON.parse(readFileSync(join(folder, 'package-lock.json'), 'utf8'))
  record(
    'install, size on disk',
    (Number.parseInt(run('du', '-sk', 'node_modules'), 10) * 1024) / 1e6,
    ' MB',
    { most: 6 },
    '',
  )
  record('install, packages', Object.keys(packages).length - 1, '', { most: 12 }, '')

  const rules = JSON.stringify(rulesOf(20))
  mkdirSync(join(folder, 'out'))
  writeFileSync(
    join(folder, 'robots.config.ts'),
    `import { defineConfig } from 'robotsmith'\nexport default defineConfig(${rules})`,
  )
  writeFileSync(join(folder, 'peer.json'), `{ "policy": [{ "userAgent": "*", ${rules.slice(1)}] }`)
  const peer = createRequire(import.meta.url).resolve('generate-robotstxt/dist/cli.js')
  const [own, other] = await medians(
    () =>
      run(process.execPath, 'node_modules/.bin/robotsmith', 'build', '--env', 'production', '--out', 'out/ours.txt'),
    () => run(process.execPath, peer, '--config', './peer.json', 'out/theirs.txt'),
  )
  record('robotsmith build, whole process', own / other, '× the time', { most: 2 }, ms(own, other))
}

await matching(10_000, 50)
await matching(20, 3)
await identifying()
await generating()
await growing()
await serving()
const folder = mkdtempSync(join(tmpdir(), 'robotsmith-bench-'))
await installed(folder).finally(() => rmSync(folder, { recursive: true }))

console.log(`Node ${process.versions.node}, ${cpus().length} cores of ${cpus()[0].model}`)
console.table(results)
process.exitCode = results.every(({ holds }) => holds) ? 0 : 1
