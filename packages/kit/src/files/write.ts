import { randomUUID } from 'node:crypto'
import { chmodSync, existsSync, mkdirSync, realpathSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { errorOf, RobotsError, reasonOf } from '@robotsmith/core/diagnostics'
import { displayPath, isFile, scratchFolder } from './paths.js'

export function outputFailed(path: string, error: unknown): RobotsError {
  if (error instanceof RobotsError) return error
  const message = `${displayPath(path)} could not be written: ${reasonOf(error)}`
  return errorOf('output-failed', message, 'Check the path, its permissions and the free space.')
}

/** Writes through a link, and to a device such as /dev/stdout. */
export function writeFile(path: string, content: string): void {
  if (!existsSync(path)) replaceFile(path, content)
  else if (isFile(path)) replaceFile(realpathSync(path), content)
  else
    try {
      writeFileSync(path, content)
    } catch (error) {
      throw outputFailed(path, error)
    }
}

/**
 * Readers see the old file or the new one, never a part. A link is replaced, and its target left alone. The draft is
 * made in `drafts`, so that a killed build leaves nothing to be published.
 */
export function replaceFile(path: string, content: string | Uint8Array, drafts = scratchFolder(path)): void {
  try {
    const mode = statSync(path, { throwIfNoEntry: false })?.mode
    if (mode === undefined) mkdirSync(dirname(path), { recursive: true })
    const replaceBy = (draft: string): void => {
      try {
        writeFileSync(draft, content)
        if (mode !== undefined) chmodSync(draft, mode)
        renameSync(draft, path)
      } catch (error) {
        rmSync(draft, { force: true })
        throw error
      }
    }
    try {
      if (!existsSync(drafts)) mkdirSync(drafts, { recursive: true })
      replaceBy(join(drafts, randomUUID()))
    } catch {
      // A file can't be renamed from another disk, and node_modules may be read-only.
      replaceBy(`${path}.${randomUUID()}.tmp`)
    }
  } catch (error) {
    throw outputFailed(path, error)
  }
}
