import { readFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { parentPort, workerData } from 'node:worker_threads'
import { checkShape } from '@robotsmith/core/config'
import { type Diagnostic, RobotsError } from '@robotsmith/core/diagnostics'
import { isFile, isProjectFile } from '../files/paths.js'
import { resolvedByJiti } from './import-module.js'
import { loadConfig } from './load-config.js'
import type { WorkerReply } from './reload-config.js'
import { resolveFrom } from './resolve.js'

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

/** The names that a module imports. One in a comment counts too, which does no harm. */
const importsIn = (source: string): string[] =>
  Array.from(source.matchAll(/\b(?:from|import)[\s(]*['"]([^'"\n]+)/g), ([, name = '']) => name)

/** Node lists what was required but not what was imported, so its modules are read for their imports. */
function importedFiles(): string[] {
  const required = Object.keys(createRequire(import.meta.url).cache)
  const files = new Set<string>([workerData.config, ...[...resolvedByJiti, ...required].filter(isProjectFile)])
  for (const file of files) {
    if (!/\.m?[jt]s$/.test(file) || !isFile(file)) continue
    for (const name of importsIn(readFileSync(file, 'utf8'))) {
      // jiti has listed what only it can find, and running the config reports what is missing.
      const found = resolveFrom(file, name)
      if (found && isProjectFile(found)) files.add(found)
    }
  }
  return [...files]
}

parentPort?.postMessage({ ...(await load()), files: importedFiles() })
