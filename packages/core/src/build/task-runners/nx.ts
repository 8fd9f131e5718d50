import { join, resolve } from 'node:path'
import { type Diagnostic, mistake } from '../../diagnostics/diagnostic.js'
import type { Variables } from '../../environment/platforms.js'
import { isFile } from '../../load/files.js'
import { readJson } from '../../load/json.js'

export type Input =
  string | { env?: string; runtime?: string; input?: string; dependencies?: boolean; projects?: unknown }
export type NamedInputs = Record<string, Input[] | undefined>
type Targets = Record<string, { cache?: boolean; inputs?: Input[] } | undefined>

interface ProjectGraph {
  nodes: Record<string, { data: { targets?: Targets; namedInputs?: NamedInputs } } | undefined>
}

/** What a target has when it lists no inputs. */
export const DEFAULT_INPUTS = ['default', '^default']

export function hasVariable(inputs: Input[], named: NamedInputs, variable: string): boolean {
  const isKeyed = (input: Input): boolean => {
    if (typeof input === 'string') return named[input]?.some(isKeyed) ?? false
    if (input.input) return !input.dependencies && !input.projects && isKeyed(input.input)
    return input.env === variable || Boolean(input.runtime?.includes(variable))
  }
  return inputs.some(isKeyed)
}

export function nxProblems(variable: string, env: Variables): Diagnostic[] {
  const {
    NX_TASK_HASH,
    NX_WORKSPACE_ROOT: root,
    NX_TASK_TARGET_PROJECT: project = '',
    NX_TASK_TARGET_TARGET: name = '',
  } = env
  if (!NX_TASK_HASH || !root || !isFile(join(root, 'nx.json'))) return []
  const workspace = readJson<{ targetDefaults?: Targets; namedInputs?: NamedInputs }>(join(root, 'nx.json'))
  // Before it runs a task, Nx saves each target as its plugins, its defaults and the project's own files make it.
  const graph = resolve(root, env.NX_WORKSPACE_DATA_DIRECTORY ?? '.nx/workspace-data', 'project-graph.json')
  const own = isFile(graph) ? readJson<ProjectGraph>(graph).nodes[project]?.data : undefined
  const { cache, inputs } = own?.targets?.[name] ?? workspace.targetDefaults?.[name] ?? {}

  const named = { ...workspace.namedInputs, ...own?.namedInputs }
  if (!cache || hasVariable(inputs ?? DEFAULT_INPUTS, named, variable)) return []

  const entry = `{ "env": "${variable}" }`
  // A list of inputs replaces the one that the target has, so the fix repeats that.
  const list = [...(inputs ?? DEFAULT_INPUTS).map((input) => JSON.stringify(input)), entry].join(', ')
  return [
    mistake(
      'nx-cache',
      `${variable} ${env[variable] ? 'decides' : 'could decide'} the environment but is not in Nx's cache key, so a cached preview could be published as production, or the reverse.`,
      `Add ${entry} to the inputs of the target ${JSON.stringify(name)}, in the project or under targetDefaults in nx.json: "inputs": [${list}]`,
    ),
  ]
}
