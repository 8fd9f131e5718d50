import { execFileSync } from 'node:child_process'
import { existsSync, mkdirSync, mkdtempSync, readdirSync, realpathSync, rmSync, symlinkSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { basename, dirname, join, relative, sep } from 'node:path'
import { unreadableInput } from '../input/read-input.js'
import { modulesAbove } from './files.js'

/** No config reads these, and they are most of a large repository's size. */
const MEDIA = /\.(png|jpe?g|gif|webp|avif|ico|svg|mp[34]|webm|mov|pdf|zip|gz|woff2?|[to]tf|psd)$/i

/**
 * Runs work in a copy of the repository as it was at `ref`, in the folder that matches the working one. The repository
 * itself is only read. `inCopy` gives the place in the copy of any path in the repository.
 */
export async function atGitRef<T>(ref: string, work: (inCopy: (path: string) => string) => Promise<T>): Promise<T> {
  const here = process.cwd()
  const temporary = realpathSync(mkdtempSync(join(tmpdir(), 'robotsmith-base-')))
  try {
    const copy = join(temporary, 'repository')
    const top = checkOut(ref, copy, join(temporary, 'index'))
    const outer = modulesAbove(top)
    if (outer) symlinkSync(outer, join(temporary, 'node_modules'), 'junction')

    const inCopy = (path: string): string => join(copy, relative(top, path))
    mkdirSync(inCopy(here), { recursive: true })
    process.chdir(inCopy(here))
    return await work(inCopy)
  } finally {
    process.chdir(here)
    rmSync(temporary, { recursive: true, force: true })
  }
}

/** Gives the repository's own folder. */
function checkOut(ref: string, copy: string, index: string): string {
  let cwd = process.cwd()
  const git = (args: string[], env?: object, input?: string): string => {
    try {
      const settings = ['-c', 'core.splitIndex=false', '-c', 'core.sparseCheckout=false', '-c', 'core.fsmonitor=false']
      const options = { cwd, input, env: { ...process.env, ...env }, maxBuffer: 1 << 30 }
      return execFileSync('git', [...settings, ...args], { ...options, encoding: 'utf8', stdio: 'pipe' })
    } catch (error) {
      const { stderr, message } = error as Error & { stderr?: string }
      const hint = 'Give a branch or commit that this clone has, such as origin/main. In CI, fetch it first.'
      throw unreadableInput(ref, `could not be read from git: ${(stderr || message).trim().split('\n')[0]}`, hint)
    }
  }
  const names = (text: string): string[] => text.split('\0').filter(Boolean)

  cwd = realpathSync(git(['rev-parse', '--show-toplevel']).trimEnd())
  const tree = git(['rev-parse', '--verify', '--end-of-options', `${ref}^{tree}`]).trim()
  const apart = { GIT_INDEX_FILE: index, GIT_LFS_SKIP_SMUDGE: '1' }
  git(['read-tree', tree], apart)
  const files = names(git(['ls-files', '-z'], apart)).filter((name) => !MEDIA.test(name))
  mkdirSync(copy)
  git(['checkout-index', `--prefix=${copy}/`, '-z', '--stdin'], apart, files.join('\0'))

  // Packages, generated files and .env files are not in git, so the working tree's stand in.
  const ignored = names(git(['ls-files', '-z', '--others', '--ignored', '--exclude-standard', '--directory']))
  const installed = files
    .filter((name) => basename(name) === 'package.json')
    .map((name) => join(dirname(name), 'node_modules'))
  for (const name of [...installed, ...ignored].map((each) => each.replace(/\/$/, '')))
    if (existsSync(join(cwd, name)) && existsSync(dirname(join(copy, name)))) link(cwd, copy, name)
  return cwd
}

/** A package of the same repository is linked to its copy, so that a shared config is read as it was too. */
function link(top: string, copy: string, name: string): void {
  const [from, to] = [join(top, name), join(copy, name)]
  if (existsSync(to) || !existsSync(from)) return
  if (/(^|[/\\])node_modules([/\\]@[^/\\]+)?$/.test(name)) {
    mkdirSync(to)
    for (const entry of readdirSync(from)) link(top, copy, join(name, entry))
    return
  }
  const real = relative(top, realpathSync(from))
  const isOwnPackage = real !== name && !real.startsWith('..') && !real.split(sep).includes('node_modules')
  symlinkSync(isOwnPackage && existsSync(join(copy, real)) ? join(copy, real) : from, to, 'junction')
}
