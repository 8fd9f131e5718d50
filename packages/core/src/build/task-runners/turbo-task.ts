import { basename, dirname, join } from 'node:path'
import type { Variables } from '../../environment/platforms.js'
import { entriesMatching, findUp, isFile } from '../../load/files.js'
import { readJson } from '../../load/json.js'

interface Task {
  env?: string[]
  passThroughEnv?: string[]
  inputs?: string[]
  cache?: boolean
  extends?: boolean
}

interface TurboJson {
  extends?: string[]
  envMode?: string
  globalEnv?: string[]
  globalPassThroughEnv?: string[]
  globalDependencies?: string[]
  global?: { inputs?: string[]; env?: string[]; passThroughEnv?: string[]; envMode?: string }
  tasks?: Record<string, Task | undefined>
}

interface Config {
  file: string
  json: TurboJson
}

interface Manifest {
  name?: string
}

const NAMES = ['turbo.json', 'turbo.jsonc']
const DEEPEST_PACKAGE = 3

const readConfig = (file: string): Config => ({ file, json: readJson(file) })

export interface TurboTask {
  /** With all that it inherits. */
  task: Task
  top: Config
  manifestFile: string
  /** Where one of its lists is, or would go. */
  placeOf(list: 'env' | 'inputs'): { file: string; key: string }
}

/** The task that builds the package at `root`. */
export function findTask(root: string, env: Variables): TurboTask | undefined {
  const configs = findUp(root, ...NAMES).map(readConfig)
  const top = configs.find(({ json }) => !json.extends)
  if (!top) return undefined

  const manifestFile = env.npm_package_json ?? findUp(root, 'package.json')[0] ?? ''
  const manifest = isFile(manifestFile) ? readJson<Manifest>(manifestFile) : {}
  const owner = dirname(manifestFile) === dirname(top.file) ? '//' : manifest.name
  const own = configs.find(({ file, json }) => json.extends && dirname(file) === dirname(manifestFile))
  const chain = [top, ...(own ? chainOf(own, dirname(top.file), new Set()) : [])]
  const definitionsOf = (name: string): { file: string; key: string; task: Task }[] =>
    chain.flatMap(({ file, json: { tasks = {} } }) => {
      const key = [`${owner}#${name}`, name].find((each) => tasks[each])
      return key ? { file, key, task: tasks[key] as Task } : []
    })
  // The script that runs may be a step of the task's own.
  const script = env.npm_lifecycle_event ?? ''
  const name = [script, script.replace(/^(pre|post)/, '')].find((each) => definitionsOf(each).length > 0) ?? 'build'
  const definitions = definitionsOf(name)
  const task = definitions.map((each) => each.task).reduce(extend, {})
  const placeOf: TurboTask['placeOf'] = (list) =>
    definitions.findLast((each) => each.task[list] || each.task.extends === false) ??
    definitions[0] ?? { file: top.file, key: name }
  return { task, top, manifestFile, placeOf }
}

/** A package's config, after those of the other packages that it extends. */
function chainOf(config: Config, workspace: string, seen: Set<string>): Config[] {
  if (seen.has(config.file)) return []
  seen.add(config.file)
  const parents = (config.json.extends ?? []).flatMap((name) =>
    name === '//' ? [] : (configOf(name, workspace) ?? []),
  )
  return [...parents.flatMap((parent) => chainOf(parent, workspace, seen)), config]
}

function configOf(packageName: string, folder: string, depth = 0): Config | undefined {
  const file = NAMES.map((name) => join(folder, name)).find(isFile)
  const manifest = join(folder, 'package.json')
  if (file && isFile(manifest) && readJson<Manifest>(manifest).name === packageName) return readConfig(file)
  if (depth === DEEPEST_PACKAGE || basename(folder) === 'node_modules') return undefined
  return entriesMatching(folder, /^[^.]/)
    .map((entry) => configOf(packageName, entry, depth + 1))
    .find(Boolean)
}

/** A list replaces the one that it inherits, unless it has `$TURBO_EXTENDS$`. */
function extend(inherited: Task, own: Task): Task {
  const base = own.extends === false ? {} : inherited
  const list = (key: 'env' | 'passThroughEnv' | 'inputs'): string[] | undefined =>
    own[key]?.flatMap((entry) => (entry === '$TURBO_EXTENDS$' ? (base[key] ?? []) : entry)) ?? base[key]
  return {
    cache: own.cache ?? base.cache,
    env: list('env'),
    passThroughEnv: list('passThroughEnv'),
    inputs: list('inputs'),
  }
}
