import { readdirSync, readFileSync } from 'node:fs'
import { isBuiltin } from 'node:module'
import { join, posix } from 'node:path'
import ts from 'typescript'
import { expect, test } from 'vitest'
import { repository } from './support/site.js'

// The folders of core, from the top. Each may import from its own row and from those below it.
const WITH_NODE = [['cli'], ['init', 'audit', 'dev'], ['deliver'], ['load', 'input']]
const PORTABLE = [
  ['serve'],
  ['policy', 'diff', 'import'],
  ['generate', 'config', 'lint'],
  ['runtime'],
  ['protocol', 'crawlers', 'environment', 'diagnostics', 'collections'],
]

/** The entry points, such as index.ts, have no row. They get -1, which is above every folder. */
const rowOf = (path) => [...WITH_NODE, ...PORTABLE].findIndex((row) => row.includes(path.split(/[/.]/)[0]))

/** Every import in a package's source. `target` is the imported file, if it is given by a relative path. */
function importsOf(name) {
  const folder = join(repository, 'packages', name, 'src')
  return readdirSync(folder, { recursive: true })
    .map((file) => file.replaceAll('\\', '/'))
    .filter((file) => file.endsWith('.ts') && !file.endsWith('.test.ts'))
    .flatMap((file) =>
      ts.preProcessFile(readFileSync(join(folder, file), 'utf8')).importedFiles.map(({ fileName: specifier }) => ({
        file,
        specifier,
        target: specifier.startsWith('.') ? posix.join(posix.dirname(file), specifier) : undefined,
      })),
    )
}

const core = importsOf('core')

test('every folder of core has a row', () => {
  expect(core.filter(({ file }) => file.includes('/') && rowOf(file) < 0)).toEqual([])
})

test('imports point down only', () => {
  expect(core.filter(({ file, target }) => target && rowOf(target) < rowOf(file))).toEqual([])
})

test('the portable folders import nothing from Node', () => {
  expect(core.filter(({ file, specifier }) => rowOf(file) >= WITH_NODE.length && isBuiltin(specifier))).toEqual([])
})

test('adapters reach core only through the robotsmith package', () => {
  const adapters = readdirSync(join(repository, 'packages')).filter((name) => name !== 'core')
  const reachesOut = ({ specifier, target }) => target?.startsWith('../') || specifier.startsWith('@robotsmith/')
  expect(adapters.flatMap(importsOf).filter(reachesOut)).toEqual([])
})
