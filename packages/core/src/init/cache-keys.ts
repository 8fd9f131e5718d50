import { existsSync } from 'node:fs'
import { dirname, join, relative, sep } from 'node:path'
import { DEFAULT_INPUTS, hasVariable, type Input, type NamedInputs } from '../deliver/task-runners/nx.js'
import { includes, turboTask } from '../deliver/task-runners/turbo.js'
import { INHERITED, readTurboConfig } from '../deliver/task-runners/turbo-config.js'
import { displayPath, findUp, isFile } from '../load/files.js'
import { readJson } from '../load/json.js'
import { editStep } from './edit-step.js'
import { append, applyInsertions, type Insertion } from './splice.js'
import type { Step } from './step.js'
import { parseJson, propertyOf } from './syntax.js'

const VARIABLE = 'ROBOTS_ENV'
const NX_INPUT = `{ "env": "${VARIABLE}" }`
const WHY = 'so that a cached preview is never published as production'
const NEW_TURBO_JSON = '{\n  "extends": ["//"]\n}\n'

/** The steps that put `ROBOTS_ENV` in the cache keys of the project's task runners, as a build demands. */
export const cacheSteps = (root: string): Step[] => [turboStep(root), nxStep(root)].filter((step) => step !== undefined)

export const hasTaskRunner = (root: string): boolean =>
  findUp(root, 'turbo.json', 'turbo.jsonc', 'nx.json').some((file) => isInWorkspace(root, file))

const listOf = (start: Input[], last: string): string =>
  `[${[...start.map((each) => JSON.stringify(each)), last].join(', ')}]`

/** Adds to the list at a path. Where the last keys are missing it makes them, and the list starts with `implied`. */
function addToJson(source: string, path: string[], item: string, implied: Input[] = []): Insertion[] {
  let node = parseJson(source)
  for (const [index, key] of path.entries()) {
    if (node.type !== 'ObjectExpression') throw new Error(`${path.slice(0, index).join('.')} is not an object`)
    const property = propertyOf(node, key)
    if (!property) {
      const list = listOf(implied, item)
      const value = path.slice(index + 1).reduceRight((inner, name) => `{ ${JSON.stringify(name)}: ${inner} }`, list)
      return append(source, node, `${JSON.stringify(key)}: ${value}`)
    }
    node = property.value
  }
  if (node.type !== 'ArrayExpression') throw new Error(`${path.join('.')} is not a list`)
  return append(source, node, item)
}

/** A task runner's file in a folder above may belong to another project. */
function isInWorkspace(root: string, file: string): boolean {
  const workspace = dirname(file)
  for (let folder = root; folder !== workspace; folder = dirname(folder))
    if (existsSync(join(folder, '.git'))) return false
  const manifest = join(workspace, 'package.json')
  if (root === workspace || !isFile(manifest) || isFile(join(root, 'project.json'))) return true
  const { workspaces } = readJson<{ workspaces?: unknown }>(manifest)
  if (!Array.isArray(workspaces)) return true
  const patterns = workspaces.map((pattern) => String(pattern).replace(/^\.\/|\/$/g, ''))
  return includes(patterns, relative(workspace, root).replaceAll(sep, '/'))
}

/** Other packages share the workspace's "build" task, and would lose their cache with each change of the variable. */
function turboStep(root: string): Step | undefined {
  const config = readTurboConfig(root, {})
  if (!config || !isInWorkspace(root, config.files[0]) || !turboTask(root, {})?.lacks(VARIABLE)) return undefined
  const { files, definitions, task } = config
  const [top, own] = files
  const last = definitions.at(-1)
  if (!last)
    return { byHand: { text: `Add "${VARIABLE}" to the "env" of the Turborepo task that builds this site, ${WHY}.` } }

  const folder = dirname(findUp(root, 'package.json')[0] ?? top)
  const isInTop = folder === dirname(top) || (!own && last.key !== 'build')
  const file = displayPath(isInTop ? top : (own ?? join(folder, 'turbo.json')))
  const key = isInTop ? last.key : 'build'
  const inherited = !isInTop && canInheritLists(root) ? [INHERITED] : (task.env ?? [])
  const text = `In ${file}, add "${VARIABLE}" to the "env" of the task "${key}", ${WHY}.`
  if (!includes([...(task.env ?? []), VARIABLE], VARIABLE))
    return { byHand: { text: `${text} Remove the entry that starts with "!" and excludes it.` } }
  const add = (source: string): Insertion[] => addToJson(source, ['tasks', key, 'env'], `"${VARIABLE}"`, inherited)
  if (isFile(file)) return editStep(file, { text }, add)
  const after = applyInsertions(NEW_TURBO_JSON, add(NEW_TURBO_JSON))
  return { byHand: { text: `Create ${file}, ${WHY}.`, lines: after.trimEnd().split('\n') }, edit: { file, after } }
}

/** Before 2.7, a package's list could only repeat the workspace's. */
function canInheritLists(root: string): boolean {
  const [manifest] = findUp(root, 'node_modules/turbo/package.json')
  return !manifest || !/^(1|2\.[0-6])\./.test(readJson<{ version: string }>(manifest).version)
}

interface NxTarget {
  inputs?: Input[]
  executor?: string
  filter?: unknown
}

interface NxSettings {
  targets?: { build?: NxTarget }
  targetDefaults?: Record<string, NxTarget | NxTarget[] | undefined>
  namedInputs?: NamedInputs
  plugins?: unknown[]
  nx?: NxSettings
}

/** Edits the project's own settings: those in nx.json are shared with other projects. */
function nxStep(root: string): Step | undefined {
  const [nxFile] = findUp(root, 'nx.json')
  if (!nxFile || !isInWorkspace(root, nxFile)) return undefined
  const { targetDefaults = {}, namedInputs = {}, plugins = [] } = readJson<NxSettings>(nxFile)
  // Where both have a setting, the first wins.
  const places = [
    { file: join(root, 'project.json'), path: [] },
    { file: join(root, 'package.json'), path: ['nx'] },
  ]
    .filter(({ file }) => isFile(file))
    .map(({ file, path }) => {
      const json = readJson<NxSettings>(file)
      return { file: displayPath(file), path, settings: path.length > 0 ? (json.nx ?? {}) : json }
    })
  const targets = places.flatMap(({ settings }) => settings.targets?.build ?? [])
  const defaults = [targetDefaults[targets[0]?.executor ?? ''] ?? targetDefaults.build ?? []].flat()
  if (targets.length + defaults.length + plugins.length === 0) return undefined

  const named: NamedInputs = Object.assign(
    {},
    namedInputs,
    ...places.map(({ settings }) => settings.namedInputs).reverse(),
  )
  const listed = targets.find(({ inputs }) => inputs)?.inputs ?? inheritedInputs(defaults)
  if (hasVariable(listed ?? DEFAULT_INPUTS, named, VARIABLE)) return undefined

  // A list on the target would replace the inputs that a plugin works out. Those build on the named input "default".
  const isByPlugin = !listed && plugins.length > 0
  const place =
    places.find(({ settings }) => (isByPlugin ? settings.namedInputs?.default : settings.targets?.build?.inputs)) ??
    places[0]
  if (!place) return undefined
  const path = [...place.path, ...(isByPlugin ? ['namedInputs', 'default'] : ['targets', 'build', 'inputs'])]
  const implied = isByPlugin ? (named.default ?? ['{projectRoot}/**/*']) : (listed ?? DEFAULT_INPUTS)
  const text = `In ${place.file}, set ${path.join('.')} to this list, ${WHY}.`
  const lines = [listOf(implied, NX_INPUT)]
  return editStep(place.file, { text, lines }, (source) => addToJson(source, path, NX_INPUT, implied))
}

/** An entry of `targetDefaults` may be a list of settings, of which the last that applies wins. */
function inheritedInputs(defaults: NxTarget[]): Input[] | undefined {
  const listing = defaults.filter(({ inputs }) => inputs)
  if (listing.length < 2 && !listing[0]?.filter) return listing[0]?.inputs
  // Only Nx can tell which filter applies. "..." stands for what the target inherits, which may be nothing.
  return listing.some(({ filter }) => !filter) ? ['...'] : ['...', ...DEFAULT_INPUTS]
}
