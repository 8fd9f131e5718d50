// What Vite, and the frameworks that are built on it, leave in the output folder.
import { join } from 'node:path'
import {
  atExit,
  builtFiles,
  dependenciesIn,
  findUp,
  isFile,
  type ServerBuild,
  type StaticBuild,
} from 'robotsmith/internal'
import type { ResolvedConfig } from 'vite'
import { vitePressOf } from './vite-site.js'

/** Without a page of its own, a bundle belongs to a framework or a server that makes the pages. */
export function finishStatic(build: StaticBuild, config: ResolvedConfig, path: string, hasPage: boolean): void {
  const ofBundle = config.appType === 'mpa' ? undefined : 'index.html'
  const hasLatePages = hasPage
    ? dependenciesIn(findUp(config.root, 'package.json')[0]).includes('vite-ssg')
    : config.appType === 'custom' || vitePressOf(config)
  if (!hasLatePages) return void build.finish({ path, fallback: hasPage ? ofBundle : 'server' })

  // These write their pages after this hook, so the rest of the build is finished at exit.
  const countPages = (): number => builtFiles(path).filter(({ kind }) => kind === 'page').length
  const before = countPages()
  build.write({ path })
  atExit(path, (hasFailed) => {
    if (!hasFailed) build.finish({ path, fallback: hasPage ? ofBundle : countPages() > before ? undefined : 'server' })
  })
}

export const APP_MIDDLEWARE = "the app's middleware"

export function finishForMiddleware(build: ServerBuild, path: string, hasPage: boolean): void {
  if (hasPage && isFile(join(path, 'robots.txt'))) throw build.rivalError()
  // The bundle's page may be the server's template for every route, so it gets no tag.
  if (hasPage) return void build.finish(APP_MIDDLEWARE)
  // A framework serves its built files ahead of the app's middleware, so those need marks of their own.
  build.finish(APP_MIDDLEWARE, undefined, { path, originPath: path, fallback: 'server' })
  const reason = 'SvelteKit serves a prerendered page ahead of your middleware'
  const prerendered = join(path, '../prerendered/pages')
  atExit(prerendered, () => build.checkUnreachable(prerendered, reason, 'Set prerender = false for that page'))
}
