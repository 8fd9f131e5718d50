import { Worker } from 'node:worker_threads'
import type { Diagnostic } from '../diagnostics/diagnostic.js'
import { RobotsError } from '../diagnostics/error.js'
import { reasonOf } from '../diagnostics/text.js'
import { findConfig } from './find-config.js'
import {
  configFailed,
  LOAD_SECONDS,
  type LoadedConfig,
  type LoadOptions,
  loadConfig,
  NEVER_RESOLVED,
} from './load-config.js'
import type { Source } from './sources.js'

export type WorkerReply = { source: Source } | { loaded: LoadedConfig } | { diagnostics: Diagnostic[] }

/**
 * Loads the config as it is on disk now. Node never forgets an ES module, so this takes a new thread, which also
 * keeps a config that loops or exits from taking a dev server with it. `onSource` is told what that thread reads.
 */
export async function reloadConfig(
  options: LoadOptions & { root: string },
  onSource?: (source: Source) => void,
): Promise<LoadedConfig> {
  const { root, config, env = process.env } = options
  if (config !== undefined && typeof config !== 'string') return loadConfig(options)
  const file = findConfig(root, config)
  const worker = new Worker(new URL('./config-worker.js', import.meta.url), {
    workerData: { config: file, env: { ...env } },
    execArgv: [],
  })
  let timer: NodeJS.Timeout | undefined
  try {
    return await new Promise((done, fail) => {
      timer = setTimeout(() => fail(configFailed(NEVER_RESOLVED, file)), LOAD_SECONDS * 1000)
      worker.on('message', (reply: WorkerReply) => {
        if ('source' in reply) onSource?.(reply.source)
        else if ('loaded' in reply) done(reply.loaded)
        else fail(new RobotsError(reply.diagnostics))
      })
      worker.on('error', (error) => fail(configFailed(reasonOf(error), file)))
      worker.on('exit', () => fail(configFailed('it exited.', file)))
    })
  } finally {
    clearTimeout(timer)
    void worker.terminate()
  }
}
