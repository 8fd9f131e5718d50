// What the plugins for the five plain bundlers share.
import { join, resolve } from 'node:path'
import {
  type AdapterOptions,
  isFile,
  prefixed,
  refuseUnknownOptions,
  type StaticBuild,
  startStaticBuild,
} from '@robotsmith/kit'

export type StartBuild = (folder?: string) => Promise<StaticBuild>

/** Gives the function that starts each build of a bundler, which in watch mode makes many. */
export function buildStarter(options: AdapterOptions = {}): StartBuild {
  refuseUnknownOptions(options)
  let builds = 0
  return (folder = '.') =>
    startStaticBuild({
      root: resolve(folder),
      options,
      env: process.env,
      // A bundler's mode is only NODE_ENV by another name, so it is no evidence.
      dotenv: { folder: resolve(folder), mode: 'production' },
      staticFolders: [resolve(folder, options.root ?? '.', 'public')],
      // Results may be on stdout.
      log: prefixed({ info: console.error, warn: console.error }),
      isRebuild: builds++ > 0,
    })
}

/** Without a page of its own, the bundle belongs to a server that makes the pages. */
export function finishOnDisk(build: StaticBuild, path: string): void {
  build.finish({ path, fallback: isFile(join(path, 'index.html')) ? 'index.html' : 'server' })
}
