import { type FSWatcher, realpathSync, watch } from 'node:fs'
import { dirname } from 'node:path'
import { foldersUp } from '../load/files.js'
import { type Sources, stampOf } from '../load/sources.js'

const isFolder = (path: string): boolean => stampOf(path, 'presence') === 'folder'

/**
 * Calls back when a source may have changed, and gives a function that stops. It watches folders, since editors
 * replace a file to save it, and since a file that is missing may appear.
 */
export function watchSources({ files }: Sources, onEvent: () => void): () => void {
  const wanted = [...files].flatMap(([path, { use }]) => {
    if (isFolder(path)) return use === 'content' ? path : []
    return [dirname(path), dirname(targetOf(path))]
  })
  const folders = new Set([...new Set(wanted)].flatMap((folder) => foldersUp(folder).find(isFolder) ?? []))
  const watchers = [...folders].flatMap((folder): FSWatcher[] => {
    // Where a folder can't be watched, its edits still show on the next request.
    try {
      return [watch(folder, { persistent: false }, onEvent).on('error', onEvent)]
    } catch {
      return []
    }
  })
  return () => {
    for (const watcher of watchers) watcher.close()
  }
}

function targetOf(path: string): string {
  try {
    return realpathSync.native(path)
  } catch {
    return path
  }
}
