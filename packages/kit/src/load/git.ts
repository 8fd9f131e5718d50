import { spawnSync } from 'node:child_process'
import type { Checkout } from '@robotsmith/core/environment'

/** What git has checked out in a folder. It gives nothing where git can't tell, as outside a repository. */
export function checkoutIn(folder: string): Checkout | undefined {
  const git = (...args: string[]): string | undefined => {
    const { status, stdout } = spawnSync('git', args, { cwd: folder, encoding: 'utf8' })
    // With --quiet, status 1 only says that there is no such branch or commit.
    return status === 0 || status === 1 ? stdout.trim() : undefined
  }

  const branch = git('symbolic-ref', '--quiet', 'HEAD')?.replace(/^refs\/heads\//, '')
  if (branch === undefined) return undefined
  const commit = git('rev-parse', '--quiet', '--verify', 'HEAD') || undefined
  if (branch) return { branch, commit }

  // Just after a release, its tag and the development branch have one commit. Git's log tells which was asked for.
  const asked = git('log', '--walk-reflogs', '-1', '--format=%gs')?.match(/ to (?:refs\/)?(?:tags\/)?(\S+)$/)?.[1]
  const tags = git('tag', '--points-at', 'HEAD')?.split('\n')
  return { branch, commit, tag: tags?.find((tag) => tag === asked) }
}
