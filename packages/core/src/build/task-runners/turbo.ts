import { basename, dirname, join } from 'node:path'
import { type Diagnostic, mistake } from '../../diagnostics/diagnostic.js'
import type { Variables } from '../../environment/platforms.js'
import { displayPath, entriesMatching, findUp, isFile } from '../../load/files.js'
import { dependenciesIn, readJson } from '../../load/json.js'
import { covers } from '../../protocol/pattern-relations.js'

interface Task {
  env?: string[]
  passThroughEnv?: string[]
  cache?: boolean
  extends?: boolean
}

interface TurboJson {
  extends?: string[]
  envMode?: string
  globalEnv?: string[]
  globalPassThroughEnv?: string[]
  global?: { env?: string[]; passThroughEnv?: string[]; envMode?: string }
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

/** Turborepo puts these in the key by itself: the first always, and the others in a package with that framework. */
const ALWAYS_KEYED = 'VERCEL_TARGET_ENV'
const FRAMEWORK_PREFIXES = { next: 'NEXT_PUBLIC_*', astro: 'PUBLIC_*', vite: 'VITE_*' }

const readConfig = (file: string): Config => ({ file, json: readJson(file) })

/** Where a task's `env` is, or would go, and what it lists. */
interface UnkeyedTask {
  file: string
  key: string
  listed: string[]
}

/** The task that builds the package at `root`, if its cache key lacks the variable. */
export function unkeyedTask(variable: string, root: string, env: Variables): UnkeyedTask | undefined {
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

  const {
    global = {},
    globalEnv = global.env,
    globalPassThroughEnv = global.passThroughEnv,
    envMode = global.envMode,
  } = top.json
  const packages = dependenciesIn(manifestFile)
  const inferred = Object.entries(FRAMEWORK_PREFIXES).find(([framework]) => packages.includes(framework))?.[1] ?? []
  if ([[...(task.env ?? []), inferred].flat(), globalEnv].some((list) => includes(list, variable))) return undefined
  const isPassedOn = [task.passThroughEnv, globalPassThroughEnv].some((list) => includes(list, variable))
  if (task.cache === false && (env[variable] || isPassedOn || envMode === 'loose')) return undefined

  const { file, key } = definitions.findLast((each) => each.task.env || each.task.extends === false) ??
    definitions[0] ?? { file: top.file, key: name }
  return { file, key, listed: task.env ?? [] }
}

export function turboProblems(variable: string, root: string, env: Variables): Diagnostic[] {
  const task = env.TURBO_HASH && variable !== ALWAYS_KEYED && unkeyedTask(variable, root, env)
  if (!task) return []
  const { file, key } = task
  const message = env[variable]
    ? `${variable} decides the environment but is not in Turborepo's cache key, so a cached preview could be published as production.`
    : `${variable} is not in this task's "env", so Turborepo may have hidden it, or may use this build for a deployment that sets it.`
  // The fix repeats what is listed, so that pasting it loses nothing.
  const listed = [...task.listed.filter((entry) => entry !== `!${variable}`), variable]
  const hint = `In ${displayPath(file)}, give the task ${JSON.stringify(key)} this: "env": ${JSON.stringify(listed)}. passThroughEnv is not enough.`
  return [mistake('turbo-cache', message, hint)]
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
  const list = (key: 'env' | 'passThroughEnv'): string[] | undefined =>
    own[key]?.flatMap((entry) => (entry === '$TURBO_EXTENDS$' ? (base[key] ?? []) : entry)) ?? base[key]
  return { cache: own.cache ?? base.cache, env: list('env'), passThroughEnv: list('passThroughEnv') }
}

/** Entries may have `*`, and one that starts with `!` excludes. */
export function includes(list: string[] | undefined, variable: string): boolean {
  const matches = (prefix: string): boolean =>
    (list ?? []).some((entry) => entry.startsWith(prefix) && covers(`/${entry.slice(prefix.length)}$`, `/${variable}$`))
  return matches('') && !matches('!')
}
