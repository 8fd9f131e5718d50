import { readFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import stripJsonComments from 'strip-json-comments'
import { type Diagnostic, mistake } from '../diagnostics/diagnostic.js'
import { reasonOf } from '../diagnostics/text.js'
import type { Decision } from '../environment/evidence.js'
import type { Variables } from '../environment/platforms.js'
import { displayPath, foldersUp, isFile } from '../load/files.js'
import { unreadableInput } from '../load/read-source.js'
import { indexPatterns } from '../protocol/pattern-index.js'

interface Task {
  env?: string[]
  cache?: boolean
}

interface TurboJson {
  extends?: string[]
  globalEnv?: string[]
  global?: { env?: string[] }
  tasks?: Record<string, Task | undefined>
}

/** Turborepo puts this one in every key by itself. */
const ALWAYS_KEYED = 'VERCEL_TARGET_ENV'

/** Where the variable that decides the environment is not in the cache key, production could be given a cached preview. */
export function turboCacheProblems({ variable }: Decision, root: string, env: Variables): Diagnostic[] {
  if (!env.TURBO_HASH || !variable || variable === ALWAYS_KEYED) return []
  const configs = findUp(root, 'turbo.json', 'turbo.jsonc').map((file) => ({ file, json: readJson<TurboJson>(file) }))
  const top = configs.find(({ json }) => !json.extends)
  if (!top) return []

  const manifest = env.npm_package_json ?? findUp(root, 'package.json')[0] ?? ''
  const folder = dirname(manifest)
  const owner = folder === dirname(top.file) ? '//' : isFile(manifest) && readJson<{ name?: string }>(manifest).name
  const own = configs.find(({ file, json }) => json.extends && dirname(file) === folder)
  const inRoot = (name: string): string | undefined => [`${owner}#${name}`, name].find((key) => top.json.tasks?.[key])
  // The script that runs may be a step of the task's own.
  const script = env.npm_lifecycle_event ?? ''
  const name =
    [script, script.replace(/^(pre|post)/, '')].find((each) => inRoot(each) || own?.json.tasks?.[each]) ?? 'build'

  const inherited = top.json.tasks?.[inRoot(name) ?? name]
  const override = own?.json.tasks?.[name]
  const listed = (override?.env ?? ['$TURBO_EXTENDS$']).flatMap((entry) =>
    entry === '$TURBO_EXTENDS$' ? (inherited?.env ?? []) : entry,
  )
  const lists = [listed, top.json.globalEnv ?? top.json.global?.env ?? []]
  if ((override?.cache ?? inherited?.cache) === false || lists.some((list) => includes(list, variable))) return []

  const [file, task] = own && override?.env ? [own.file, name] : [top.file, inRoot(name) ?? name]
  return [
    mistake(
      'turbo-cache',
      `${variable} decides the environment but is not in Turborepo's cache key, so a cached preview could be published as production.`,
      `In ${displayPath(file)}, add to the task ${JSON.stringify(task)}: "env": ["${variable}"]. passThroughEnv is not enough.`,
    ),
  ]
}

/** Entries may have `*`, and one that starts with `!` excludes. */
function includes(list: string[], variable: string): boolean {
  const matches = (entries: string[]): boolean =>
    indexPatterns(entries.map((entry) => `/${entry}$`)).find(`/${variable}`) !== undefined
  return matches(list) && !matches(list.filter((entry) => entry.startsWith('!')).map((entry) => entry.slice(1)))
}

function findUp(folder: string, ...names: string[]): string[] {
  return foldersUp(folder).flatMap((each) => names.map((name) => join(each, name)).filter(isFile))
}

function readJson<T>(file: string): T {
  try {
    return JSON.parse(stripJsonComments(new TextDecoder().decode(readFileSync(file)), { trailingCommas: true }))
  } catch (error) {
    throw unreadableInput(
      displayPath(file),
      `could not be read: ${reasonOf(error)}`,
      "Fix it, so that Turborepo's cache key can be checked.",
    )
  }
}
