import { spawnSync } from 'node:child_process'
import type { Checkout } from '@robotsmith/core/environment'

/** What git has checked out in a folder. It gives nothing where git can't tell, as outside a repository. */
export function checkoutIn(folder: string): Checkout | undefined {
  const git = (...args: string[]): { status: number | null; stdout?: string } =>
    spawnSync('git', args, { cwd: folder, encoding: 'utf8' })
  const answer = (...args: string[]): string => git(...args).stdout?.trim() ?? ''

  const { status, stdout = '' } = git('symbolic-ref', '--quiet', 'HEAD')
  if (status !== 0 && status !== 1) return undefined
  const branch = stdout.trim().replace(/^refs\/heads\//, '')
  const commit = answer('rev-parse', '--quiet', '--verify', 'HEAD') || undefined
  if (branch) return { branch, commit }

  // Just after a release, its tag and the development branch have one commit. Git's log tells which was asked for.
  const asked = / to (?:refs\/)?(?:tags\/)?(\S+)$/.exec(answer('log', '--walk-reflogs', '-1', '--format=%gs'))?.[1]
  const tags = answer('tag', '--points-at', 'HEAD').split('\n')
  return { branch, commit, tag: tags.find((tag) => tag === asked) }
}
