// Keys each Turborepo task that builds the site. Other packages share the workspace's "build" task, and would lose
// their cache with each change of the variable. So the edits go into a package's own turbo.json where they can.

import { dirname, join } from 'node:path'
import { groupBy } from '@robotsmith/core/collections'
import { displayPath, entriesMatching, findUp, isFile } from '@robotsmith/kit/files/paths'
import { readJson } from '@robotsmith/kit/files/settings'
import { editStep, insertInTurn } from '../edit-step.js'
import { filesAround } from '../repository.js'
import type { Step } from '../step.js'
import { type Addition, addToLists } from './json-lists.js'
import { type Builder, isInWorkspace, listHas, pathFrom, siteBuilder, WHY, wrappersOf } from './workspace.js'

/** Azure Pipelines doesn't set `CI`, and Turborepo hides its marker. */
const AZURE = 'TF_BUILD'
/** In a package's list, this stands for the workspace's list. */
const INHERITED = '$TURBO_EXTENDS$'
/** In a task's inputs, this stands for every file of its package. */
const ALL_FILES = '$TURBO_DEFAULT$'
const TURBO_JSON = /^turbo\.jsonc?$/
const NEW_TURBO_JSON = '{\n  "extends": ["//"]\n}\n'

type ListName = 'env' | 'passThroughEnv' | 'inputs'

interface TurboJson {
  file: string
  extends?: string[]
  globalEnv?: string[]
  globalPassThroughEnv?: string[]
  tasks?: Record<string, (Partial<Record<ListName, string[]>> & { cache?: boolean }) | undefined>
}

/** What one task lacks, and the file and entry where that goes. */
interface TaskEdit {
  file: string
  entry: string
  additions: Addition[]
  /** An entry that starts with "!" would undo the edit. */
  isExcluded: boolean
}

const readTurboJson = (file: string): TurboJson => ({ ...readJson<TurboJson>(file), file })

export function turboSteps(config: string): Step[] {
  const workspace = filesAround(TURBO_JSON)
    .map(readTurboJson)
    .find((each) => !each.extends)
  const [manifest] = filesAround(/^package\.json$/)
  if (!workspace || !manifest || !isInWorkspace(workspace.file)) return []
  const site = siteBuilder(dirname(manifest))
  const edits = [site, ...wrappersOf(site)].flatMap((builder) =>
    builder.scripts.flatMap((task) => editOfTask(workspace, builder, task, config) ?? []),
  )
  if (edits.length === 0)
    return [{ byHand: { text: `Add "ROBOTS_ENV" to the "env" of the Turborepo task that builds this site, ${WHY}.` } }]

  const needed = edits.filter(({ additions }) => additions.length > 0)
  return [...groupBy(needed, ({ file }) => file)].flatMap(
    ([file, ofFile]) => stepOfFile(displayPath(file), ofFile) ?? [],
  )
}

/** Gives nothing for a script that is no task. */
function editOfTask(workspace: TurboJson, builder: Builder, task: string, config: string): TaskEdit | undefined {
  const { folder } = builder
  const isTopPackage = folder === dirname(workspace.file)
  const own = entriesMatching(folder, TURBO_JSON)
    .map(readTurboJson)
    .find((each) => each.extends)
  const entryByName = `${isTopPackage ? '//' : builder.name}#${task}`
  const sharedEntry = workspace.tasks?.[entryByName] ? entryByName : task
  const [sharedTask, ownTask] = [workspace.tasks?.[sharedEntry], own?.tasks?.[task]]
  if (!sharedTask && !ownTask) return undefined
  const goesInWorkspace = isTopPackage || (!own && sharedEntry === entryByName)

  // Where a package extends a third one too, that one may have replaced the workspace's lists.
  const inherited = (key: ListName): string[] => ((own?.extends?.length ?? 1) === 1 ? (sharedTask?.[key] ?? []) : [])
  const listed = (key: ListName): string[] =>
    (ownTask?.[key] ?? [INHERITED]).flatMap((entry) => (entry === INHERITED ? inherited(key) : entry))
  const addition = (key: ListName, item: string, implied = listed(key)): Addition => ({
    key,
    items: [JSON.stringify(item)],
    implied: !goesInWorkspace && implied[0] !== ALL_FILES && canInheritLists(folder) ? [INHERITED] : implied,
  })

  const additions: Addition[] = []
  const has = (key: ListName, name: string, global: string[] = []): boolean =>
    listHas(global, name) || listHas(listed(key), name)
  if (!has('env', 'ROBOTS_ENV', workspace.globalEnv)) additions.push(addition('env', 'ROBOTS_ENV'))
  if (!has('passThroughEnv', AZURE, workspace.globalPassThroughEnv)) additions.push(addition('passThroughEnv', AZURE))

  const input = pathFrom(folder, config)
  const inputs = listed('inputs').length > 0 ? listed('inputs') : [ALL_FILES]
  // An input may also be an object. The build asks Turborepo what that comes to.
  const isPlainList = inputs.every((each) => typeof each === 'string')
  const hasConfig = !isPlainList || listHas(inputs, input) || (inputs.includes(ALL_FILES) && !input.startsWith('..'))
  if (!hasConfig && (ownTask?.cache ?? sharedTask?.cache) !== false) additions.push(addition('inputs', input, inputs))

  return {
    file: goesInWorkspace ? workspace.file : (own?.file ?? join(folder, 'turbo.json')),
    entry: goesInWorkspace ? sharedEntry : task,
    additions,
    isExcluded: !listHas([...listed('env'), 'ROBOTS_ENV'], 'ROBOTS_ENV'),
  }
}

function stepOfFile(file: string, edits: TaskEdit[]): Step | undefined {
  const sentences = edits.map(({ entry, additions }) => {
    const what = additions.map(({ key, items }) => `${items.join(', ')} to "${key}"`).join(' and ')
    return `In the task "${entry}" of ${file}, add ${what}`
  })
  const text = `${sentences.join('. ')}, ${WHY}.`
  if (edits.some(({ isExcluded }) => isExcluded))
    return { byHand: { text: `${text} Remove the entry that starts with "!" and excludes ROBOTS_ENV.` } }
  const inserters = edits.map(({ entry, additions }) => addToLists(['tasks', entry], additions))
  if (isFile(file)) return editStep(file, { text }, ...inserters)
  const after = `${JSON.stringify(JSON.parse(insertInTurn(NEW_TURBO_JSON, inserters)), null, 2)}\n`
  return { byHand: { text: `Create ${file}, ${WHY}.`, lines: after.trimEnd().split('\n') }, edit: { file, after } }
}

/** Before 2.7, a package's list could only repeat the workspace's. */
function canInheritLists(folder: string): boolean {
  const [manifest] = findUp(folder, 'node_modules/turbo/package.json')
  return !manifest || !/^(1|2\.[0-6])\./.test(readJson<{ version: string }>(manifest).version)
}
