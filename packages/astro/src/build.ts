import { existsSync } from 'node:fs'
import { basename, join, resolve } from 'node:path'
import { fileURLToPath } from 'node:url'
import {
  type Answer,
  displayPath,
  entriesMatching,
  type Folder,
  mistake,
  RobotsError,
  rootAbove,
  type ServerBuild,
  type Site,
  type StaticBuild,
  serverNeeds,
  startServerBuild,
  startStaticBuild,
} from 'robotsmith/internal'
import { bakedPathsOf, routesOf } from './routes.js'
import { DEFAULT_SITEMAP, type Project } from './site.js'

export type Build = StaticBuild | ServerBuild

/** What must be added to the server, if there is one. */
export async function planBuild(
  { astro, options }: Project,
  site: Site,
): Promise<{ answer: Answer; hasMiddleware?: boolean }> {
  if (!astro.adapter && options.perRequest) {
    const message = 'The perRequest option needs a server, and this build makes only files.'
    throw new RobotsError([mistake('per-request-needed', message, 'Add a server adapter, such as @astrojs/node.')])
  }
  if (!astro.adapter) return { answer: 'file' }
  const { hasDomains, isFunction, mayBePromoted, mayHaveIndexing } = await serverNeeds(site)
  const hasRoute = options.perRequest ?? (hasDomains || (mayBePromoted && astro.adapter.name === '@astrojs/node'))
  const runsConfig = options.perRequest ?? (hasDomains && isFunction)
  return { answer: runsConfig ? 'config' : hasRoute ? 'policy' : 'file', hasMiddleware: mayHaveIndexing }
}

export const startBuild = (project: Project, site: Site, answer: Answer): Promise<Build> =>
  project.astro.adapter
    ? startServerBuild(site, {
        answer,
        bakedPaths: bakedPathsOf(project),
        perRequestFix: 'use robots({ perRequest: true })',
      })
    : startStaticBuild(site)

export async function finishBuild(project: Project, site: Site, started: Build, dir: URL): Promise<void> {
  const { adapter, base, root } = project.astro
  const path = resolve(fileURLToPath(dir))
  const build = await withBuiltSitemaps(project, site, started, path)
  if (!('answer' in build)) return void build.finish({ path }, routesOf(project))

  const hasServer = project.routes.some(({ isPrerendered, origin }) => !isPrerendered && origin !== 'internal')
  // The Node server answers at the root as well as under the base.
  const originPath = { '@astrojs/node': path, '@astrojs/cloudflare': rootAbove(path, decodeURI(base)) }[
    String(adapter?.name)
  ]
  const folder: Folder = { path, originPath, fallback: hasServer ? 'server' : undefined }
  // Vercel's adapter may have copied the files already.
  const copy = fileURLToPath(new URL('.vercel/output/static', root))
  if (adapter?.name === '@astrojs/vercel' && existsSync(copy)) build.write({ ...folder, path: copy })
  const where = build.answer === 'file' ? displayPath(join(originPath ?? path, 'robots.txt')) : 'the on-demand route'
  build.finish(where, routesOf(project), folder)
}

/** The sitemap integration's `filenameBase` can't be read, so the name of its file is known only once that is built. */
async function withBuiltSitemaps(project: Project, site: Site, build: Build, path: string): Promise<Build> {
  const sitemaps = entriesMatching(path, /-index\.xml$/).map((file) => basename(file))
  if (!build.text.includes(DEFAULT_SITEMAP) || sitemaps.includes(DEFAULT_SITEMAP)) return build
  const again = await startBuild(
    project,
    { ...site, sitemaps: () => sitemaps },
    'answer' in build ? build.answer : 'file',
  )
  if (!('answer' in build) || build.answer === 'file' || again.text === build.text) return again
  const message = `The server would list ${DEFAULT_SITEMAP}, which was not built.`
  throw new RobotsError([
    mistake('sitemap-unresolved', message, `Set sitemap: ${JSON.stringify(sitemaps)} in the config.`),
  ])
}
