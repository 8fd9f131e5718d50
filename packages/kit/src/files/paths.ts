import { accessSync, constants, existsSync, readdirSync, statSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, isAbsolute, join, relative, resolve } from 'node:path'

export function isFile(path: string): boolean {
  try {
    return statSync(path).isFile()
  } catch {
    return false
  }
}

export function isWritable(path: string): boolean {
  try {
    accessSync(path, constants.W_OK)
    return true
  } catch {
    return false
  }
}

/** Whether a module is the user's own, and not Node's or an installed package's. */
export const isProjectFile = (path: string): boolean => isAbsolute(path) && !/[\\/]node_modules[\\/]/.test(path)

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

/** A folder of routes, and the route groups in it, which add nothing to a URL. */
export const withRouteGroups = (folder: string): string[] => [
  folder,
  ...entriesMatching(folder, /^\(.*\)$/).flatMap(withRouteGroups),
]

/** An absolute folder and each one above it, nearest first. */
const foldersUp = (folder: string): string[] =>
  dirname(folder) === folder ? [folder] : [folder, ...foldersUp(dirname(folder))]

/** A path as short as it can be said from the working folder. */
export function displayPath(path: string): string {
  const short = relative(process.cwd(), path)
  return short.startsWith('..') || isAbsolute(short) ? path : short || '.'
}

/** The files of these names in a folder and in each one above it, nearest first. */
export const findUp = (folder: string, ...names: string[]): string[] =>
  foldersUp(folder).flatMap((each) => names.map((name) => join(each, name)).filter(isFile))

/** A folder and each one above it, up to the top of its repository. A platform sees nothing higher. */
export function foldersInRepository(folder: string): string[] {
  const folders = foldersUp(folder)
  const top = folders.findIndex((each) => existsSync(join(each, '.git')))
  return top < 0 ? folders : folders.slice(0, top + 1)
}

/** The nearest file of one of these names, within the repository. */
export const findInRepository = (folder: string, ...names: string[]): string | undefined =>
  foldersInRepository(folder)
    .flatMap((each) => names.map((name) => join(each, name)))
    .find(isFile)

/** The nearest `node_modules` in the folders above an absolute path. */
export const modulesAbove = (path: string): string | undefined =>
  foldersUp(dirname(path))
    .map((folder) => join(folder, 'node_modules'))
    .find(existsSync)

/** Where we keep files of our own that concern `path`: out of anything that is published, and on its disk if we can. */
export function scratchFolder(path: string): string {
  const modules = modulesAbove(resolve(path))
  return join(modules ? join(modules, '.cache') : tmpdir(), 'robotsmith')
}
