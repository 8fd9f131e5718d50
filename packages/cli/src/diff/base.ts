import { existsSync, mkdirSync, readFileSync } from 'node:fs'
import { basename, dirname, join, relative, resolve, sep } from 'node:path'
import { listSome, quote, RobotsError } from '@robotsmith/core/diagnostics'
import type { Generated } from '@robotsmith/core/generate'
import { isFile } from '@robotsmith/kit/files/paths'
import { CONFIG_NAMES, configFilesIn } from '@robotsmith/kit/load/find-config'
import type { Options } from '../command.js'
import { borrowFiles } from '../project/borrow-files.js'
import { generateFromProject } from '../project/config-file.js'
import { type Checkout, checkOut } from '../project/git-checkout.js'
import { tell } from '../terminal.js'
import type { Show } from './report.js'

/** The config at a git ref, or else the robots.txt from before there was one. */
export async function readBase(
  ref: string,
  options: Options,
  show: Show,
): Promise<{ side: Generated | string; notes: string[] }> {
  const checkout = checkOut(ref)
  const { top, copy } = checkout
  const inCopy = (path: string): string => join(copy, relative(top, resolve(path)))
  const given = options.config && inCopy(options.config)
  const isThere = given ? isFile(given) : configFilesIn(inCopy('.')).length > 0
  const oldFile = ['public/robots.txt', 'static/robots.txt'].find((name) => isFile(inCopy(name)))
  const gone = isThere || oldFile ? [] : configsNowGone(checkout, given)
  const moved = gone.length === 1 ? gone[0] : undefined

  if (!isThere && !moved) {
    const notes = [
      `There is no config at ${show(ref)}, so this compares with ${oldFile ? show(oldFile) : 'having no robots.txt'}.`,
    ]
    if (gone.length > 0) notes.push(`It may have moved from one of these: ${listSome(gone.map(show))}.`)
    return { side: oldFile ? readFileSync(inCopy(oldFile), 'utf8') : '', notes }
  }

  // A site's packages and .env files have moved with its config.
  const folder = resolve(options.config ? dirname(options.config) : '.')
  const oldFolder = moved && dirname(join(copy, moved))
  const placeOf = (path: string): string =>
    oldFolder && path.startsWith(folder + sep) ? join(oldFolder, relative(folder, path)) : inCopy(path)
  const notes = notesOnGaps(ref, checkout, borrowFiles(checkout, placeOf), show)
  if (moved) notes.unshift(`The config seems to have moved, so this compares with ${show(moved)} at ${show(ref)}.`)
  const side = await inFolder((!given && oldFolder) || inCopy('.'), () =>
    generateFromProject({ ...options, config: moved ? join(copy, moved) : given }),
  ).catch((error) => {
    if (error instanceof RobotsError) tell(`These mistakes are in the config at ${quote(ref)}:`)
    throw error
  })
  return { side, notes }
}

/** git finds a rename by similar content, so it would miss a config that moved and lost its rules. */
function configsNowGone({ top, files }: Checkout, given: string | undefined): string[] {
  const names = given ? [...CONFIG_NAMES, basename(given)] : CONFIG_NAMES
  return files.filter((file) => names.includes(basename(file)) && !existsSync(join(top, file)))
}

function notesOnGaps(ref: string, { submodules, lfsFiles }: Checkout, borrowed: string[], show: Show): string[] {
  const isPackages = (name: string): boolean => basename(name) === 'node_modules'
  const gaps: [names: string[], what: string, instead: string][] = [
    [submodules, 'Submodules', "the working tree's were used"],
    [lfsFiles, 'The contents of Git LFS files', 'only their pointers were used'],
    [borrowed.filter((name) => !isPackages(name)), 'Ignored files', "the working tree's were used"],
    [borrowed.filter(isPackages), 'Installed packages', "the working tree's were used"],
  ]
  return gaps
    .filter(([names]) => names.length > 0)
    .map(
      ([names, what, instead]) =>
        `${what} could not be taken from ${show(ref)}, so ${instead}: ${listSome(names.map(show))}.`,
    )
}

async function inFolder<T>(folder: string, work: () => Promise<T>): Promise<T> {
  const here = process.cwd()
  mkdirSync(folder, { recursive: true })
  process.chdir(folder)
  return work().finally(() => process.chdir(here))
}
