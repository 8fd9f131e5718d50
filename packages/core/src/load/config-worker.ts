import { parentPort, workerData } from 'node:worker_threads'
import { checkShape } from '../config/shape.js'
import type { Diagnostic } from '../diagnostics/diagnostic.js'
import { RobotsError } from '../diagnostics/error.js'
import { loadConfig } from './load-config.js'
import { noteModules } from './note-modules.js'
import { recordReads } from './record-reads.js'
import type { WorkerReply } from './reload-config.js'

const send = (reply: WorkerReply): void => parentPort?.postMessage(reply)

async function load(): Promise<WorkerReply> {
  try {
    const loaded = await loadConfig(workerData)
    // Only plain data crosses to the main thread, so a function or a URL in the config is reported from here.
    const diagnostics: Diagnostic[] = []
    checkShape(loaded.config, (diagnostic, path) => diagnostics.push({ ...diagnostic, path }))
    return diagnostics.length > 0 ? { diagnostics } : { loaded }
  } catch (error) {
    if (error instanceof RobotsError) return { diagnostics: error.diagnostics }
    throw error
  }
}

await noteModules().catch(() => send({ source: 'outside' }))
// Each source is sent at once, since the config may never finish.
send(await recordReads((source) => send({ source }), load))
