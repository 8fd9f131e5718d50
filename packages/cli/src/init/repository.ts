import { spawnSync } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { basename, join, resolve } from 'node:path'
import { entriesMatching, foldersInRepository, isFile } from '@robotsmith/kit/files/paths'

/** The files of a name in the site's folder and above it, up to the top of its repository. */
export function filesAround(name: RegExp, below = ''): string[] {
  return foldersInRepository(process.cwd())
    .flatMap((folder) => entriesMatching(join(folder, below), name))
    .filter(isFile)
}

export const mentions = (file: string, words: RegExp): boolean => isFile(file) && words.test(readFileSync(file, 'utf8'))

/** Local and remote branches. Without git, or outside a repository, there are none. */
export function branches(): string[] {
  const { stdout } = spawnSync('git', ['branch', '--all', '--format=%(refname)'], { encoding: 'utf8' })
  return stdout?.match(/(?<=^refs\/(heads|remotes\/[^/]+)\/).+/gm) ?? []
}

/** The files of a name anywhere in the repository that git doesn't ignore. Without git, those that `filesAround` finds. */
export function filesInRepository(name: RegExp): string[] {
  const args = ['ls-files', '-z', '--cached', '--others', '--exclude-standard', '--exclude=node_modules', ':/']
  const { stdout } = spawnSync('git', args, { encoding: 'utf8', maxBuffer: Number.POSITIVE_INFINITY })
  const listed = (stdout ?? '').split('\0').filter((path) => name.test(basename(path)))
  return [...new Set([...filesAround(name), ...listed.map((path) => resolve(path)).filter(isFile)])]
}
