import { basename, join, sep } from 'node:path'
import { fileURLToPath } from 'node:url'
import type { AstroConfig, IntegrationResolvedRoute } from 'astro'
import {
  atOrigin,
  type Build,
  basePath,
  deliverNoindex,
  entriesMatching,
  finishOutput,
  isFile,
  mistake,
  type Output,
  RobotsError,
  withSitemaps,
  writeAtomically,
} from 'robotsmith/internal'
import { DEFAULT_SITEMAP } from './project.js'
import { routesOf } from './routes.js'
import { guardServerEntry } from './server.js'

export interface Built {
  astro: AstroConfig
  dir: URL
  routes: IntegrationResolvedRoute[]
}

function outputOf({ astro: { adapter, base }, dir, routes }: Built): Output {
  const hasServer = routes.some(({ isPrerendered, origin }) => !isPrerendered && origin !== 'internal')
  const folder = join(fileURLToPath(dir), sep)
  const nesting = decodeURI(basePath(base)).replaceAll('/', sep)
  const isNested = adapter?.name === '@astrojs/cloudflare' && nesting !== sep && folder.endsWith(nesting)
  return {
    folder,
    originFolder: isNested ? folder.slice(0, -nesting.length) : undefined,
    otherUrls: hasServer ? 'server' : 'missing',
    // The Node server answers at the root as well as under the base.
    isFileAtRoot: isNested || (hasServer && adapter?.name === '@astrojs/node'),
  }
}

/** Runs in our own hook, before an adapter copies the output. What couldn't be done is reported by `finish`. */
export function writeOutput(build: Build, built: Built): void {
  const output = outputOf(built)
  deliverNoindex(build, output)
  if (build.options.isPerRequest) return
  writeAtomically(atOrigin(output, 'robots.txt'), build.file.text)
  if (output.otherUrls === 'server') guardServerEntry(build, built.astro)
}

/** Runs after the other integrations, whose files are then there to see. */
export function finish(guessed: Build, built: Built): void {
  const output = outputOf(built)
  const build = withRealSitemap(guessed, output.folder)
  if (build.file.text !== guessed.file.text) {
    if (build.options.isPerRequest)
      throw new RobotsError([
        mistake(
          'sitemap-unresolved',
          `The server would list ${DEFAULT_SITEMAP}, which was not built.`,
          `Set sitemap: ${JSON.stringify(build.facts.sitemaps)} in the config.`,
        ),
      ])
    const { adapter, root } = built.astro
    const copies =
      adapter?.name === '@astrojs/vercel' ? [fileURLToPath(new URL('.vercel/output/static/robots.txt', root))] : []
    for (const file of [atOrigin(output, 'robots.txt'), ...copies].filter(isFile))
      writeAtomically(file, build.file.text)
  }
  finishOutput(build, output, routesOf(built.routes, built.astro))
}

/** The sitemap integration's `filenameBase` can't be read, so its file's name is known only now. */
function withRealSitemap(build: Build, folder: string): Build {
  if (!build.facts.sitemaps?.length || isFile(join(folder, DEFAULT_SITEMAP))) return build
  return withSitemaps(
    build,
    entriesMatching(folder, /-index\.xml$/).map((file) => basename(file)),
  )
}
