import { readdirSync, readFileSync } from 'node:fs'
import { join, posix } from 'node:path'
import { expect, test } from 'vitest'
import { repository } from './support/site.js'

// From the top. A package or folder may import only from the rows below its own.
const ROWS = [
  ['cli'],
  ['next', 'astro', 'vite', 'nuxt'],
  ['kit/index', 'kit/node'],
  ['kit/dev'],
  ['kit/server'],
  ['kit/static'],
  ['kit/checks'],
  ['kit/channels'],
  ['kit/site'],
  ['kit/load', 'kit/input'],
  ['kit/files'],
  ['core/index', 'core/internal-runtime'],
  ['core/serve'],
  ['core/policy', 'core/diff'],
  ['core/generate'],
  ['core/config'],
  ['core/lint'],
  ['core/runtime'],
  ['core/environment'],
  ['core/protocol'],
  ['core/crawlers'],
  ['core/diagnostics'],
  ['core/collections'],
]

/** `kit/static` for `kit/src/static/mark.ts`, and `next` for any file of that package. */
function partOf(path) {
  const [name, , folder = 'index'] = path.split(/[/.]/)
  return name === 'core' || name === 'kit' ? `${name}/${folder}` : name
}

const rowOf = (part) => ROWS.findIndex((row) => row.includes(part))

const packages = join(repository, 'packages')
const imports = readdirSync(packages)
  .filter((name) => !name.endsWith('.json'))
  .flatMap((name) => readdirSync(join(packages, name, 'src'), { recursive: true }).map((file) => `${name}/src/${file}`))
  .map((file) => file.replaceAll('\\', '/'))
  .filter((file) => file.endsWith('.ts') && !file.endsWith('.test.ts'))
  .flatMap((file) =>
    [
      ...readFileSync(join(packages, file), 'utf8').matchAll(
        /(?:from |import\()'(?:(\.[^']+)|@robotsmith\/(\w+)([^']*))'/g,
      ),
    ].map(([, relative, name, rest]) => ({
      file,
      door: name === 'core' ? `.${rest}` : undefined,
      target: relative ? posix.join(posix.dirname(file), relative) : `${name}/src${rest}`,
    })),
  )

test('imports point down only', () => {
  const pointsUp = ({ file, target }) => {
    const [from, to] = [partOf(file), partOf(target)]
    return rowOf(from) < 0 || (from !== to && rowOf(to) <= rowOf(from))
  }
  expect(imports.length).toBeGreaterThan(500)
  expect(imports.filter(pointsUp).map(({ file, target }) => `${file} → ${target}`)).toEqual([])
})

const doors = Object.keys(JSON.parse(readFileSync(join(packages, 'core/package.json'), 'utf8')).exports)
const packageOf = (path) => path.split('/')[0]

test('other packages enter the core only by its doors, and the core itself never does', () => {
  const isWrong = ({ file, target, door }) =>
    packageOf(file) === 'core'
      ? door || /src\/\w+\/index\.js$/.test(target)
      : packageOf(target) === 'core' && !doors.includes(door)
  expect(doors.length).toBeLessThanOrEqual(15)
  expect(doors.join()).not.toContain('*')
  expect(imports.filter(isWrong)).toEqual([])
})

test("the kit doesn't pass on the core's names", () =>
  expect(readFileSync(join(packages, 'kit/src/index.ts'), 'utf8')).not.toContain('@robotsmith/core'))

test('no files import each other in a circle, not even for types', () => {
  const done = new Set()
  const circles = []
  const visit = (file, trail) => {
    if (trail.includes(file)) return circles.push([...trail.slice(trail.indexOf(file)), file].join(' → '))
    if (done.has(file)) return
    for (const { target } of imports.filter((each) => each.file === file))
      visit(target.replace(/\.js$/, '.ts'), [...trail, file])
    done.add(file)
  }
  for (const { file } of imports) visit(file, [])
  expect(circles).toEqual([])
})
