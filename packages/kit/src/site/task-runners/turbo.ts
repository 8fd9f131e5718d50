import { dirname, join, relative, resolve } from 'node:path'
import type { Variables } from '@robotsmith/core/environment'
import { displayPath, findUp } from '../../files/paths.js'
import { readJson } from '../../files/settings.js'
import { type Scripts, withCallers } from './scripts.js'
import type { RunnerTask } from './task.js'
import { type DryRun, type DryTask, dryRun, type SeenVariables } from './turbo-dry-run.js'
import { type StartedTask, startedTask } from './turbo-process.js'

const TURBO = { runner: 'Turborepo', code: 'turbo-cache' } as const

/** The task that is running this build, or else each that may be. They can answer for `variables` alone. */
export function turboTasks(root: string, env: Variables, variables: string[]): RunnerTask[] {
  const started = startedTask()
  const possible = started ? [started] : tasksThatMayRun(root, env)
  const asked = Object.fromEntries(variables.map((variable) => [variable, env[variable] || 'asked']))
  const [file] = possible[0] ? findUp(possible[0].folder, 'turbo.json', 'turbo.jsonc') : []
  if (!file) return []
  const tasks = possible.flatMap((each) => {
    const { name } = readJson<{ name?: string }>(join(each.folder, 'package.json'))
    const run = dryRun(each, asked)
    const named = run?.tasks?.filter(({ task }) => task === each.name) ?? []
    const task = [name, '//', undefined].map((owner) => named.find((one) => one.package === owner)).find(Boolean)
    return run && task ? taskFrom(run, task, { folder: each.folder, file, env }) : []
  })
  return tasks.length > 0 ? tasks : [TURBO]
}

function tasksThatMayRun(root: string, env: Variables): StartedTask[] {
  const manifest = env.npm_package_json ?? findUp(root, 'package.json')[0]
  if (!manifest) return []
  const { scripts = {} } = readJson<{ scripts?: Scripts }>(manifest)
  return withCallers(scripts, [env.npm_lifecycle_event ?? 'build']).map((name) => ({ name, folder: dirname(manifest) }))
}

/** `file` is the package's nearest turbo.json. */
export function taskFrom(
  run: DryRun,
  task: DryTask,
  { folder, file, env }: { folder: string; file: string; env: Variables },
): RunnerTask {
  const { cache: isCached } = task.resolvedTaskDefinition
  const seesAll = task.envMode === 'loose'
  const isIn = (list: keyof SeenVariables, variable: string): boolean =>
    [task, run.globalCacheInputs].some((each) =>
      each.environmentVariables[list]?.some((entry) => entry.startsWith(`${variable}=`)),
    )
  const isKeyed = (variable: string): boolean => isIn('configured', variable) || isIn('inferred', variable)
  const hides = (variable: string): boolean =>
    !env[variable] && !seesAll && !isKeyed(variable) && !isIn('passthrough', variable)
  const workspace = resolve(folder, relative(task.directory || '.', '.'))
  const ownEntry = dirname(file) === folder ? '' : ` (or "${task.package}#${task.task}", if it has that)`
  const give = `In ${displayPath(file)}, give the task "${task.task}"${ownEntry}`

  return {
    ...TURBO,
    key: {
      isCached,
      seesAll,
      hides,
      lacks: (variable) => (isCached ? !isKeyed(variable) : hides(variable)),
      hintFor(variables) {
        // A list may replace the one that the task inherits, so the hint repeats that.
        const list = [...new Set([...(task.resolvedTaskDefinition.env ?? []), ...variables])]
        const excluding = list.some((entry) => entry.startsWith('!')) ? ' Leave out a "!" entry that excludes one.' : ''
        const passing = isCached ? ' passThroughEnv is not enough.' : ''
        return `${give} this: "env": [${list.map((entry) => `"${entry}"`).join(', ')}].${excluding}${passing}`
      },
      hintForFile(path) {
        if (!isCached || !task.inputs || hashedFiles(run, task, workspace).includes(path)) return undefined
        const glob = relative(folder, path.replace(/(?<=[\\/])\.env[^\\/]*$/, '.env*')).replaceAll('\\', '/')
        return `${give} this, beside any inputs that it has: "inputs": ["$TURBO_DEFAULT$", "${glob}"].`
      },
    },
  }
}

/** The absolute paths of the files whose change would run the task again. */
function hashedFiles({ tasks, globalCacheInputs }: DryRun, task: DryTask, workspace: string): string[] {
  const chain = new Set([task])
  for (const { dependencies = [] } of chain)
    for (const each of tasks) if (dependencies.includes(each.taskId)) chain.add(each)
  return [...chain, { directory: '', inputs: globalCacheInputs.files }].flatMap(({ directory = '', inputs }) =>
    Object.keys(inputs ?? {}).map((path) => join(workspace, directory, path)),
  )
}
