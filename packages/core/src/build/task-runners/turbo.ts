import { type Diagnostic, mistake } from '../../diagnostics/diagnostic.js'
import type { Variables } from '../../environment/platforms.js'
import { displayPath } from '../../load/files.js'
import { dependenciesIn } from '../../load/json.js'
import { covers } from '../../protocol/pattern-relations.js'
import { findTask } from './turbo-task.js'

/** Turborepo puts these in the key by itself: the first always, and the others in a package with that framework. */
const ALWAYS_KEYED = 'VERCEL_TARGET_ENV'
const FRAMEWORK_PREFIXES = { next: 'NEXT_PUBLIC_*', astro: 'PUBLIC_*', vite: 'VITE_*' }

/** Where a task's `env` is, or would go, and what it lists. */
interface UnkeyedTask {
  file: string
  key: string
  listed: string[]
}

/** The task that builds the package at `root`, if its cache key lacks the variable. */
export function unkeyedTask(variable: string, root: string, env: Variables): UnkeyedTask | undefined {
  const found = findTask(root, env)
  if (!found) return undefined
  const { task, top, manifestFile, placeOf } = found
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

  const { file, key } = placeOf('env')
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
  const more = env[variable]
    ? ''
    : ` Then set ${variable} for each deployment, since Turborepo hides most other signs of staging.`
  const hint = `In ${displayPath(file)}, give the task ${JSON.stringify(key)} this: "env": ${JSON.stringify(listed)}. passThroughEnv is not enough.${more}`
  return [mistake('turbo-cache', message, hint)]
}

/** Entries may have `*`, and one that starts with `!` excludes. */
export function includes(list: string[] | undefined, variable: string): boolean {
  const matches = (prefix: string): boolean =>
    (list ?? []).some((entry) => entry.startsWith(prefix) && covers(`/${entry.slice(prefix.length)}$`, `/${variable}$`))
  return matches('') && !matches('!')
}
