// Runs the benchmarks, or those that are named: npm run bench -- library
import { spawnSync } from 'node:child_process'
import { cpus } from 'node:os'
import { results } from './measure.js'

const ALL = ['library', 'middleware', 'small-files', 'long-input', 'dev', 'install', 'frameworks']
const named = process.argv.slice(2)

if (named.length === 1) {
  await (await import(`./${named[0]}.js`)).run()
  console.log(`${named[0]}: Node ${process.versions.node}, ${cpus().length} cores of ${cpus()[0].model}`)
  console.table(results)
  process.exitCode = results.every(({ holds }) => holds) ? 0 : 1
} else {
  // Each part gets a process of its own. After a part with huge files, V8 expects every rule to be long-lived.
  const ends = (named.length > 0 ? named : ALL).map((name) =>
    spawnSync(process.execPath, [process.argv[1], name], { stdio: 'inherit' }),
  )
  process.exitCode = ends.every(({ status }) => status === 0) ? 0 : 1
}
