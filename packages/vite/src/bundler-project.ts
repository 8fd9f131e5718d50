import { join, resolve } from 'node:path'
import {
  type AdapterOptions,
  announce,
  type Build,
  finishOutput,
  isFile,
  noneDelivered,
  prefixed,
  prepareBuild,
  RobotsError,
  reportFindings,
  secondOwner,
  staticOwners,
} from 'robotsmith/internal'

/** Gives a function that prepares each build of a bundler, which in watch mode makes many. */
export function preparer(options: AdapterOptions): (folder?: string) => Promise<Build> {
  let builds = 0
  return (folder = '.') => {
    const root = resolve(folder, options.root ?? '.')
    // Results may be on stdout. A bundler's mode is only NODE_ENV by another name, so it is no evidence.
    const log = prefixed({ info: console.error, warn: console.error })
    return prepareBuild(
      { ...options, root, env: process.env, log },
      { owners: staticOwners(join(root, 'public')), isRebuild: builds++ > 0 },
    )
  }
}

export const rivalPlugin = (): RobotsError =>
  new RobotsError([secondOwner('Another plugin', 'Move its rules into your config, and turn its robots.txt off.')])

/** A dev server keeps its output in memory, and then there is nothing to finish. */
export function finishOnDisk(build: Build, folder: string): void {
  if (!isFile(join(folder, 'robots.txt'))) return
  finishOutput(build, { folder, otherUrls: isFile(join(folder, 'index.html')) ? 'app' : 'unknown' })
}

/** For a build that hands its output to the caller, and so leaves no page to mark. */
export function finishInMemory(build: Build): void {
  reportFindings(
    build,
    noneDelivered(build.file.environment, 'this build writes no files', 'Let the bundler write its output'),
  )
  announce(build, "the bundler's result")
}
