// What the plugin and a framework on Vite give each other.
import type { DotenvSource, Folder, Logger, ServerBuild, StaticBuild } from '@robotsmith/kit'
import type { ResolvedConfig } from 'vite'

export type Build = StaticBuild | ServerBuild

/** Gives the one build of a Vite config, and starts it at the first call. */
export type Start = () => Promise<Build>

export interface Bundle {
  path: string
  isClient: boolean
  hasPage: boolean
}

/** A framework finishes the build in its own last hook, or else in these of Vite's. They run after other plugins'. */
export interface Framework {
  /** It builds the server first, and the client from inside that build. */
  isServerFirst?: boolean
  writeBundle?(bundle: Bundle): Promise<void>
  closeBundle?(): Promise<void>
  buildApp?(): Promise<void>
  /** Nitro is about to record the size of each public file. Its server sends no more than that. */
  beforeNitro?(): Promise<void>
  /** Where the site is not as Vite's config says. */
  site?: { root?: string; base?: string; log?: Logger; dotenvLoader?: DotenvSource['framework'] }
}

export const hasPlugin = ({ plugins }: ResolvedConfig, name: string): boolean =>
  plugins.some((plugin) => plugin.name === name)

/** A hook that runs the user's own first, since that may add pages or a sitemap. */
export const after =
  <Args extends unknown[]>(own: ((...args: Args) => unknown) | undefined, finish: () => unknown) =>
  async (...args: Args): Promise<void> => {
    await own?.(...args)
    await finish()
  }

export const APP_MIDDLEWARE = "the app's middleware"

/** A framework with a server serves its built files ahead of the app's middleware, so those get their marks too. */
export function finishFolder(build: Build, folder: Folder): void {
  if (build.kind === 'static') build.finish(folder)
  else build.finish(APP_MIDDLEWARE, undefined, { path: folder.path, originPath: folder.path, fallback: 'server' })
}
