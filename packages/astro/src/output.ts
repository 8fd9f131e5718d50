import { basename, join, sep } from 'node:path'
import { fileURLToPath } from 'node:url'
import type { AstroConfig } from 'astro'
import {
  announce,
  type Build,
  basePath,
  displayPath,
  entriesMatching,
  fileUnderBase,
  isFile,
  reportFindings,
  withSitemaps,
  writeAtomically,
} from 'robotsmith/internal'
import { DEFAULT_SITEMAP } from './project.js'

/** The folder that is served at the origin's root, where the adapter nests the site under its base. */
function originFolder({ adapter, base }: AstroConfig, folder: string): string | undefined {
  const nesting = decodeURI(basePath(base)).replaceAll('/', sep)
  const isNested = adapter?.name === '@astrojs/cloudflare' && nesting !== sep && join(folder, sep).endsWith(nesting)
  return isNested ? join(folder, sep).slice(0, -nesting.length) : undefined
}

const fileIn = (astro: AstroConfig, folder: string): string => join(originFolder(astro, folder) ?? folder, 'robots.txt')

/** Runs in our own hook, before an adapter copies the output. */
export function writeOutput(build: Build, astro: AstroConfig, dir: URL): void {
  writeAtomically(fileIn(astro, fileURLToPath(dir)), build.file.text)
}

/** Runs after the other integrations, whose files are then there to see. */
export function finishOutput(guessed: Build, astro: AstroConfig, dir: URL): void {
  const folder = fileURLToPath(dir)
  const file = fileIn(astro, folder)
  const build = withRealSitemap(guessed, folder)
  if (build.file.text !== guessed.file.text) {
    const vercelCopy = fileURLToPath(new URL('.vercel/output/static/robots.txt', astro.root))
    for (const copy of [file, ...(astro.adapter?.name === '@astrojs/vercel' ? [vercelCopy] : [])].filter(isFile))
      writeAtomically(copy, build.file.text)
  }
  // The Node adapter answers at the root as well as under the base.
  const isAtRoot = originFolder(astro, folder) !== undefined || astro.adapter?.name === '@astrojs/node'
  reportFindings(build, isAtRoot ? [] : fileUnderBase(build, file))
  announce(build, displayPath(file))
}

/** The sitemap integration's `filenameBase` can't be read, so its file's name is known only now. */
function withRealSitemap(build: Build, folder: string): Build {
  if (!build.facts.sitemaps?.length || isFile(join(folder, DEFAULT_SITEMAP))) return build
  return withSitemaps(
    build,
    entriesMatching(folder, /-index\.xml$/).map((file) => basename(file)),
  )
}
