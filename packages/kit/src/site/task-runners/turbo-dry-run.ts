import { spawnSync } from 'node:child_process'
import type { Variables } from '@robotsmith/core/environment'
import { findUp } from '../../files/paths.js'
import type { StartedTask } from './turbo-process.js'

/** Each entry is `NAME=hash`, and only variables that are set are listed. */
export type SeenVariables = Partial<Record<'configured' | 'inferred' | 'passthrough', string[] | null>>

export interface DryTask {
  taskId: string
  task: string
  /** The ids of the tasks that it depends on, whose keys are a part of its own. */
  dependencies?: string[]
  /** A repository with one package has neither of these. */
  package?: string
  directory?: string
  envMode: string
  inputs: Record<string, string> | null
  resolvedTaskDefinition: { cache: boolean; env: string[] | null }
  environmentVariables: SeenVariables
}

export interface DryRun {
  globalCacheInputs: { files: Record<string, string> | null; environmentVariables: SeenVariables }
  tasks: DryTask[]
}

const QUIET = { TURBO_DAEMON: 'false', TURBO_TELEMETRY_DISABLED: '1', TURBO_NO_UPDATE_NOTIFIER: '1' }

/** What Turborepo would do for a task, and for those that it depends on. Gives nothing for a task that it doesn't have. */
export function dryRun({ name, folder, envMode }: StartedTask, variables: Variables): DryRun | undefined {
  const [installed] = findUp(folder, 'node_modules/turbo/bin/turbo')
  // Even a dry run asks the remote cache, unless its address is no URL.
  const args = ['run', name, '--dry=json', '--api=offline', ...(envMode ? [`--env-mode=${envMode}`] : [])]
  const { stdout } = spawnSync(installed ? process.execPath : 'turbo', installed ? [installed, ...args] : args, {
    cwd: folder,
    env: { ...process.env, ...variables, ...QUIET },
    encoding: 'utf8',
    maxBuffer: Number.POSITIVE_INFINITY,
    timeout: 60_000,
  })
  try {
    return JSON.parse(stdout)
  } catch {
    return undefined
  }
}
