import { mkdirSync, realpathSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { dirname } from 'node:path'
import { mistake } from '../diagnostics/diagnostic.js'
import { RobotsError } from '../diagnostics/error.js'
import { reasonOf } from '../diagnostics/text.js'
import { displayPath } from '../load/find-config.js'

export function outputFailed(path: string, error: unknown): RobotsError {
  const message = `${displayPath(path)} could not be written: ${reasonOf(error)}`
  const isFolder = (error as NodeJS.ErrnoException).code === 'EISDIR'
  const hint = isFolder
    ? 'That is a folder: add the name of the file.'
    : 'Check the path, its permissions and the free space.'
  return new RobotsError([mistake('output-failed', message, hint)])
}

/** Readers see the old file or the new one, never a part. */
export function writeAtomically(path: string, content: string | Uint8Array): void {
  try {
    const existing = statSync(path, { throwIfNoEntry: false })
    // A rename would replace a device such as /dev/stdout, and on a folder this names the fault.
    if (existing && !existing.isFile()) writeFileSync(path, content)
    else replace(existing ? realpathSync(path) : path, content, existing?.mode)
  } catch (error) {
    throw outputFailed(path, error)
  }
}

function replace(path: string, content: string | Uint8Array, mode: number | undefined): void {
  const draft = `${path}.${process.pid}-${Math.random().toString(36).slice(2)}.tmp`
  mkdirSync(dirname(path), { recursive: true })
  try {
    writeFileSync(draft, content, { mode })
    renameSync(draft, path)
  } finally {
    rmSync(draft, { force: true })
  }
}
