import { type Diagnostic, RobotsError, reasonOf } from '@robotsmith/core/diagnostics'
import type { Variables } from '@robotsmith/core/environment'
import { findConfig } from './find-config.js'
import { type LoadedConfig, type LoadOptions, loadConfig } from './load-config.js'
import { configFailed, runInWorker } from './unfinished.js'

export type WorkerReply = { loaded: LoadedConfig } | { diagnostics: Diagnostic[] }

/**
 * Loads the config as it is on disk now, which takes a new thread because Node never forgets an ES module.
 * The project's files that it imports are added to `imported`. `processEnv` replaces that thread's variables.
 */
export async function reloadConfig(
  options: LoadOptions & { root: string },
  { imported, processEnv }: { imported?: Set<string>; processEnv?: Variables } = {},
): Promise<LoadedConfig> {
  const { root, config, env = process.env, host } = options
  if (config !== undefined && typeof config !== 'string') return loadConfig(options)
  const file = findConfig(root, config)
  const reply = await runInWorker<WorkerReply & { files: string[] }>(new URL('./config-worker.js', import.meta.url), {
    workerData: { config: file, env: { ...env }, host },
    env: processEnv,
  }).catch((error) => {
    throw configFailed(reasonOf(error), file)
  })
  for (const each of reply.files) imported?.add(each)
  if ('diagnostics' in reply) throw new RobotsError(reply.diagnostics)
  return reply.loaded
}
