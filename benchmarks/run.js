// Runs the benchmarks, or those that are named: npm run bench -- library
import { cpus } from 'node:os'
import { results } from './measure.js'

const ALL = ['library', 'middleware', 'small-files', 'dev', 'install']
const named = process.argv.slice(2)
for (const name of named.length > 0 ? named : ALL) await (await import(`./${name}.js`)).run()

console.log(`Node ${process.versions.node}, ${cpus().length} cores of ${cpus()[0].model}`)
console.table(results)
process.exitCode = results.every(({ holds }) => holds) ? 0 : 1
