// Keys each Nx target that builds the site. It edits the project's own targets, since nx.json is shared with others.
import { isFile } from '@robotsmith/kit/files/paths'
import { readJson } from '@robotsmith/kit/files/settings'
import {
  DEFAULT_INPUTS,
  hasVariable,
  hasWholeProject,
  type Input,
  type NamedInputs,
  ownInputs,
} from '@robotsmith/kit/site/task-runners/nx'
import { editStep, type Inserter } from '../edit-step.js'
import { filesAround } from '../repository.js'
import type { Step, Task } from '../step.js'
import { addToLists } from './json-lists.js'
import { isInWorkspace, siteBuilder, WHY } from './workspace.js'

interface NxSettings {
  targets?: Record<string, { inputs?: Input[]; executor?: string } | undefined>
  targetDefaults?: Record<string, { inputs?: Input[] } | undefined>
  namedInputs?: NamedInputs
  plugins?: unknown[]
  nx?: NxSettings
}

interface TargetEdit {
  text: string
  /** Absent where only Nx can work out the list that ours would replace. */
  inserter?: Inserter
}

export function nxSteps(config: string): Step[] {
  const [nxFile] = filesAround(/^nx\.json$/)
  const file = ['project.json', 'package.json'].find(isFile)
  if (!nxFile || !file || !isInWorkspace(nxFile)) return []
  const workspace = readJson<NxSettings>(nxFile)
  const edits = siteBuilder('.').scripts.flatMap((target) => editOfTarget(workspace, file, target, config) ?? [])
  const byHand = (some: TargetEdit[]): Task => ({
    text: `In ${file}, ${some.map(({ text }) => text).join(', and ')}, ${WHY}. While that is missing, a cached build stops and prints the whole list.`,
  })

  const [made, left] = [edits.filter(({ inserter }) => inserter), edits.filter(({ inserter }) => !inserter)]
  const step = editStep(file, byHand(made), ...made.flatMap(({ inserter }) => inserter ?? []))
  return [made.length > 0 && step ? step : [], left.length > 0 ? { byHand: byHand(left) } : []].flat()
}

function editOfTarget(workspace: NxSettings, file: string, name: string, config: string): TargetEdit | undefined {
  const { targetDefaults = {}, namedInputs, plugins = [] } = workspace
  const json = readJson<NxSettings>(file)
  const project = json.nx ?? json
  const target = project.targets?.[name]
  const defaults = targetDefaults[target?.executor ?? ''] ?? targetDefaults[name]
  const mayComeFromPlugin = name === 'build' && plugins.length > 0
  if (!target && !defaults && !mayComeFromPlugin) return undefined

  const listed = target?.inputs ?? defaults?.inputs
  const inputs = listed ?? DEFAULT_INPUTS
  const own = ownInputs(inputs, { ...namedInputs, ...project.namedInputs })
  const configInput = `{projectRoot}/${config}`
  const items = [
    ...(hasVariable(own, 'ROBOTS_ENV') ? [] : ['{ "env": "ROBOTS_ENV" }']),
    ...(hasWholeProject(own) || own.includes(configInput) ? [] : [JSON.stringify(configInput)]),
  ]
  if (items.length === 0) return undefined

  const text = `add ${items.join(' and ')} to the inputs of the Nx target "${name}"`
  if (!listed && (mayComeFromPlugin || Array.isArray(defaults))) return { text }
  const path = [...(file === 'package.json' ? ['nx'] : []), 'targets', name]
  return { text, inserter: addToLists(path, [{ key: 'inputs', items, implied: inputs }]) }
}
