import { spawnSync } from 'node:child_process'
import { createRequire } from 'node:module'
import { dirname, join, relative, resolve, sep } from 'node:path'
import type { Variables } from '@robotsmith/core/environment'
import { isFile } from '../../files/paths.js'
import { readJson } from '../../files/settings.js'
import type { RunnerTask } from './task.js'

export type Input =
  | string
  | { env?: string; fileset?: string; runtime?: string; input?: string; dependencies?: boolean; projects?: unknown }
export type NamedInputs = Record<string, Input[] | undefined>

interface Project {
  root?: string
  targets?: Record<string, { cache?: boolean; inputs?: Input[] } | undefined>
  namedInputs?: NamedInputs
}

/** What a target has when it lists no inputs. */
export const DEFAULT_INPUTS = ['default', '^default']

/** What the name "default" stands for, unless the workspace says. */
const WHOLE_PROJECT = '{projectRoot}/**/*'

/** The inputs that concern the project itself, with each name replaced by what it stands for. */
export function ownInputs(inputs: Input[], named: NamedInputs): Input[] {
  const lists: NamedInputs = { default: [WHOLE_PROJECT], ...named }
  return inputs.flatMap((input) => {
    if (typeof input !== 'string' && (input.dependencies || input.projects)) return []
    const name = typeof input === 'string' ? input : (input.input ?? input.fileset)
    const list = name && lists[name]
    return list ? ownInputs(list, named) : [name ?? input]
  })
}

export const hasVariable = (own: Input[], variable: string): boolean =>
  own.some((input) => typeof input !== 'string' && (input.env === variable || input.runtime?.includes(variable)))

export const hasWholeProject = (own: Input[]): boolean => own.includes(WHOLE_PROJECT)

export function nxTask(env: Variables): RunnerTask | undefined {
  const { NX_WORKSPACE_ROOT: root = '', NX_TASK_TARGET_PROJECT: project = '', NX_TASK_TARGET_TARGET: name = '' } = env
  // Before it runs a task, Nx saves each target as its plugins, its defaults and the project's own files make it.
  const graph = resolve(root, env.NX_WORKSPACE_DATA_DIRECTORY ?? '.nx/workspace-data', 'project-graph.json')
  if (!isFile(graph) || !isFile(join(root, 'nx.json'))) return undefined
  const own = readJson<{ nodes: Record<string, { data: Project }> }>(graph).nodes[project]?.data
  const { cache, inputs = DEFAULT_INPUTS } = own?.targets?.[name] ?? {}
  // Nx hides no variable, so a task that isn't cached needs nothing.
  if (!cache) return undefined
  const named = { ...readJson<Project>(join(root, 'nx.json')).namedInputs, ...own?.namedInputs }
  const expanded = ownInputs(inputs, named)
  // A list of inputs replaces the one that the target has, so the hint repeats that.
  const hintToAdd = (more: string[]): string =>
    `Give the target "${name}" of the project "${project}" this: "inputs": [${[...inputs.map((input) => JSON.stringify(input)), ...more].join(', ')}].`
  return {
    runner: 'Nx',
    code: 'nx-cache',
    key: {
      isCached: true,
      seesAll: true,
      hides: () => false,
      lacks: (variable) => !hasVariable(expanded, variable),
      hintFor: (variables) => hintToAdd(variables.map((each) => `{ "env": "${each}" }`)),
      hintForFile(file) {
        const path = relative(root, file).replaceAll(sep, '/')
        const isInProject = !relative(resolve(root, own?.root ?? ''), file).startsWith('..')
        // Nx loads .env files into the variables, which are in the key. Asking it about a file takes a second.
        if (/(^|\/)\.env/.test(path) || (isInProject && hasWholeProject(expanded))) return undefined
        const files = inputFiles(root, `${project}:${name}`)
        return files && !files.includes(path) ? hintToAdd([JSON.stringify(`{workspaceRoot}/${path}`)]) : undefined
      },
    },
  }
}

/** The files of a target's inputs, from the workspace's root. An Nx that lacks this command gives nothing. */
function inputFiles(root: string, target: string): string[] | undefined {
  try {
    const manifest = createRequire(join(root, 'nx.json')).resolve('nx/package.json')
    const script = join(dirname(manifest), readJson<{ bin: { nx: string } }>(manifest).bin.nx)
    const { stdout } = spawnSync(process.execPath, [script, 'show', 'target', 'inputs', target, '--json'], {
      cwd: root,
      encoding: 'utf8',
      maxBuffer: Number.POSITIVE_INFINITY,
      timeout: 60_000,
    })
    return JSON.parse(stdout).files ?? []
  } catch {
    return undefined
  }
}
