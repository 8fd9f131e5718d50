// What the plugins for plain bundlers share.
import { join, resolve } from 'node:path'
import {
  type AdapterOptions,
  type Build,
  isFile,
  prefixed,
  refuseUnknownOptions,
  startBuild,
} from 'robotsmith/internal'

/** Gives a function that starts each build of a bundler, which in watch mode makes many. */
export function buildStarter(options: AdapterOptions): (folder?: string) => Promise<Build> {
  refuseUnknownOptions(options)
  let builds = 0
  return (folder = '.') => {
    const root = resolve(folder)
    const staticFolders = [resolve(root, options.root ?? '.', 'public')]
    // Results may be on stdout. A bundler's mode is only NODE_ENV by another name, so it is no evidence.
    const log = prefixed({ info: console.error, warn: console.error })
    const dotenv = { folder: root, mode: 'production' }
    const site = { root, options, env: process.env, dotenv, owners: () => [], staticFolders, log }
    return startBuild({ site, serves: 'file', isRebuild: builds++ > 0, mayBuildInPlace: true })
  }
}

export function finishOnDisk(build: Build, folder: string, isWatching: boolean): void {
  const otherUrls = isFile(join(folder, 'index.html')) ? 'app' : 'unknown'
  build.finish({ kind: 'folder', folder, otherUrls, history: 'reused', next: isWatching ? 'watching' : undefined })
}

/** For a build that hands its output to the caller, and so leaves no page to mark. */
export function finishInMemory(build: Build): void {
  const refusal = { reason: 'this build writes no files', fix: 'Let the bundler write its output' }
  build.finish({ kind: 'text', where: "the bundler's result", refusal })
}
