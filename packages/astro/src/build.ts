import { existsSync } from 'node:fs'
import { basename, join, resolve } from 'node:path'
import { fileURLToPath } from 'node:url'
import { errorOf } from '@robotsmith/core/diagnostics'
import {
  displayPath,
  entriesMatching,
  type Folder,
  rootAbove,
  type ServedFrom,
  type ServerBuild,
  type StaticBuild,
  startServerBuild,
  startStaticBuild,
} from '@robotsmith/kit'
import { bakedPathsOf, routesOf } from './routes.js'
import { DEFAULT_SITEMAP, type Project, siteOf } from './site.js'

export type Build = StaticBuild | ServerBuild

export const startBuild = (project: Project, servedFrom: ServedFrom, site = siteOf(project)): Promise<Build> =>
  project.astro.adapter
    ? startServerBuild(site, {
        servedFrom,
        bakedPaths: bakedPathsOf(project),
        perRequestFix: 'use robots({ perRequest: true })',
      })
    : startStaticBuild(site)

export async function finishBuild(project: Project, started: Build, dir: URL): Promise<void> {
  const { adapter, base, root } = project.astro
  const path = resolve(fileURLToPath(dir))
  const build = await withBuiltSitemaps(project, started, path)
  if (build.kind === 'static') return void build.finish({ path }, routesOf(project))

  const hasServer = project.routes.some(({ isPrerendered, origin }) => !isPrerendered && origin !== 'internal')
  // The Node server answers at the root as well as under the base.
  const nodeRoot = adapter?.name === '@astrojs/node' ? path : undefined
  const originPath = adapter?.name === '@astrojs/cloudflare' ? rootAbove(path, decodeURI(base)) : nodeRoot
  const folder: Folder = { path, originPath, fallback: hasServer ? 'server' : undefined }
  // Vercel's adapter may have copied the files already.
  const copy = fileURLToPath(new URL('.vercel/output/static', root))
  if (adapter?.name === '@astrojs/vercel' && existsSync(copy)) build.write({ ...folder, path: copy })
  const where =
    build.servedFrom === 'file' ? displayPath(join(originPath ?? path, 'robots.txt')) : 'the on-demand route'
  build.finish(where, routesOf(project), folder)
}

/** The sitemap integration's `filenameBase` can't be read, so the name of its file is known only once that is built. */
async function withBuiltSitemaps(project: Project, build: Build, path: string): Promise<Build> {
  const sitemaps = entriesMatching(path, /-index\.xml$/).map((file) => basename(file))
  if (!build.text.includes(DEFAULT_SITEMAP) || sitemaps.includes(DEFAULT_SITEMAP)) return build
  const servedFrom = build.kind === 'server' ? build.servedFrom : 'file'
  const again = await startBuild(project, servedFrom, { ...siteOf(project), sitemaps: () => sitemaps })
  if (servedFrom === 'file' || again.text === build.text) return again
  const message = `The server would list ${DEFAULT_SITEMAP}, which was not built.`
  throw errorOf('sitemap-unresolved', message, `Set sitemap: ${JSON.stringify(sitemaps)} in the config.`)
}
