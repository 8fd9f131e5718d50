import { readdirSync, statSync } from 'node:fs'
import { dirname, isAbsolute, join, relative } from 'node:path'

export function isFile(path: string): boolean {
  try {
    return statSync(path).isFile()
  } catch {
    return false
  }
}

/** The paths of a folder's entries whose names match. A missing folder has none. */
export function entriesMatching(folder: string, name: RegExp): string[] {
  try {
    return readdirSync(folder)
      .filter((entry) => name.test(entry))
      .map((entry) => join(folder, entry))
  } catch {
    return []
  }
}

/** An absolute folder and each one above it, nearest first. */
export const foldersUp = (folder: string): string[] =>
  dirname(folder) === folder ? [folder] : [folder, ...foldersUp(dirname(folder))]

/** A path as short as it can be said from the working folder. */
export function displayPath(path: string): string {
  const short = relative(process.cwd(), path)
  return short.startsWith('..') || isAbsolute(short) ? path : short || '.'
}
