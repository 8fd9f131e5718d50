import { existsSync } from 'node:fs'
import { dirname, join, relative, sep } from 'node:path'
import { DEFAULT_INPUTS, hasVariable, type Input, type NamedInputs } from '../build/task-runners/nx.js'
import { includes, unkeyedTask } from '../build/task-runners/turbo.js'
import { displayPath, findUp, isFile } from '../load/files.js'
import { readJson } from '../load/json.js'
import { editStep } from './edit-step.js'
import { append, type Insertion } from './splice.js'
import type { Step } from './step.js'
import { parseJson, propertyOf } from './syntax.js'

const VARIABLE = 'ROBOTS_ENV'
const NX_INPUT = `{ "env": "${VARIABLE}" }`

/** The steps that put `ROBOTS_ENV` in the cache keys of the project's task runners, as a build demands. */
export const cacheSteps = (root: string): Step[] => [turboStep(root), nxStep(root)].filter((step) => step !== undefined)

/** Adds to the list at a path. Where the last keys are missing it makes them, and the list starts with `implied`. */
function addToJson(source: string, path: string[], item: string, implied: string[] = []): Insertion[] {
  let node = parseJson(source)
  for (const [index, key] of path.entries()) {
    if (node.type !== 'ObjectExpression') break
    const property = propertyOf(node, key)
    if (!property) {
      const list = `[${[...implied.map((each) => JSON.stringify(each)), item].join(', ')}]`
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

function turboStep(root: string): Step | undefined {
  const task = unkeyedTask(VARIABLE, root, {})
  if (!task || !isInWorkspace(root, task.file)) return undefined
  const { key, listed } = task
  const file = displayPath(task.file)
  const text = `In ${file}, add "${VARIABLE}" to the "env" of the task that builds this site, so that a cached preview is never published as production.`
  return editStep(file, { text }, (source) => {
    if (!readJson<{ tasks?: Record<string, object> }>(file).tasks?.[key]) throw new Error(`it has no task "${key}"`)
    if (!includes([...listed, VARIABLE], VARIABLE))
      throw new Error(`an entry that starts with "!" excludes ${VARIABLE}`)
    return addToJson(source, ['tasks', key, 'env'], `"${VARIABLE}"`)
  })
}

type Targets = Record<string, { inputs?: Input[]; executor?: string } | undefined>

interface NxSettings {
  targets?: Targets
  targetDefaults?: Targets
  namedInputs?: NamedInputs
  plugins?: unknown[]
  nx?: NxSettings
}

function nxStep(root: string): Step | undefined {
  const [nxFile] = findUp(root, 'nx.json')
  if (!nxFile || !isInWorkspace(root, nxFile)) return undefined
  const read = (file: string): NxSettings => (isFile(file) ? readJson(file) : {})
  const [projectFile, manifestFile] = [join(root, 'project.json'), join(root, 'package.json')]
  const [workspace, project, manifest] = [read(nxFile), read(projectFile), read(manifestFile).nx ?? {}]
  const { targetDefaults = {}, namedInputs = {}, plugins = [] } = workspace

  // The first of these that lists inputs replaces the lists of the others.
  const executor = project.targets?.build?.executor ?? ''
  const defaults = targetDefaults[executor] ? executor : 'build'
  const definitions = [
    { file: projectFile, path: ['targets', 'build'], target: project.targets?.build },
    { file: manifestFile, path: ['nx', 'targets', 'build'], target: manifest.targets?.build },
    { file: nxFile, path: ['targetDefaults', defaults], target: targetDefaults[defaults] },
  ].filter(({ target }) => target)
  const listing = definitions.find(({ target }) => target?.inputs)
  const named = { ...namedInputs, ...manifest.namedInputs, ...project.namedInputs }
  if (hasVariable(listing?.target?.inputs ?? DEFAULT_INPUTS, named, VARIABLE)) return undefined

  const step = (file: string, path: string[], implied: string[], isThere: boolean): Step | undefined => {
    const start = isThere ? '' : ` Start the list with ${JSON.stringify(implied).slice(1, -1)}, which Nx assumes.`
    const text = `In ${displayPath(file)}, add ${NX_INPUT} to ${path.join('.')}, so that a cached preview is never published as production.${start}`
    return editStep(displayPath(file), { text }, (source) => addToJson(source, path, NX_INPUT, implied))
  }
  const target = listing ?? (plugins.length === 0 ? definitions.at(-1) : undefined)
  if (target) return step(target.file, [...target.path, 'inputs'], DEFAULT_INPUTS, target === listing)
  if (plugins.length === 0) return undefined
  // A list on the target would replace the inputs that a plugin works out. Those build on the named ones.
  const name = namedInputs.default?.includes('sharedGlobals') && namedInputs.sharedGlobals ? 'sharedGlobals' : 'default'
  return step(nxFile, ['namedInputs', name], ['{projectRoot}/**/*'], name in namedInputs)
}
