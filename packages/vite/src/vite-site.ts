import { join, relative } from 'node:path'
import { errorOf } from '@robotsmith/core/diagnostics'
import { type Assets, assetsIn } from '@robotsmith/core/lint'
import { type AdapterOptions, configFolder, entriesMatching, prefixed, ROUTE_NAME, type Site } from '@robotsmith/kit'
import type { Plugin, ResolvedConfig } from 'vite'
import type { Framework } from './frameworks/framework.js'

/** Where SvelteKit, React Router and TanStack Start keep a route for the file. */
const ROUTE_FOLDERS = ['src/routes', 'app/routes']

/** React Router copies the .env files into process.env, and so do many projects in their Vite config. */
const ENV_AT_START = { ...process.env }

/** By plugins that these tools add to the site's Vite config when they borrow it. */
const BORROWERS = /^(vitest($|:)|storybook:code-generator-plugin$)/

/** Storybook and Vitest run the site's plugins, but what they build or serve is not the site. */
export const isBorrowed = (plugins: unknown): boolean =>
  Array.isArray(plugins) ? plugins.some(isBorrowed) : BORROWERS.test((plugins as Plugin | undefined)?.name ?? '')

/** Nuxt's Vite builds only the scripts, into a cache folder, so a file there would never be served. */
export function refuseNuxt({ plugins }: ResolvedConfig): void {
  // Nuxt UI, which works without Nuxt, has plugins named "nuxt:ui:…".
  if (!plugins.some(({ name }) => name.startsWith('nuxt:vite-'))) return
  const hint = "Remove it from vite.plugins, and add 'robotsmith/nuxt' to modules in nuxt.config."
  throw errorOf('wrong-adapter', "The Vite plugin can't add robots.txt to a Nuxt site.", hint)
}

export function siteOf(config: ResolvedConfig, options: AdapterOptions, { site = {} }: Framework): Site {
  const { root, mode, envDir, publicDir, plugins } = config
  const { root: siteRoot = root, base = config.base, log = config.logger, dotenvLoader: framework = 'vite' } = site
  return {
    root: (options.root ?? options.config) ? siteRoot : configFolder(siteRoot),
    options,
    mode,
    base,
    assets: assetsOf(config),
    env: { ...process.env },
    dotenv: envDir === false ? undefined : { folder: envDir, mode, framework, loadedOver: ENV_AT_START },
    owners: () =>
      ROUTE_FOLDERS.flatMap((folder) => entriesMatching(join(root, folder), ROUTE_NAME)).map((route) => ({
        route: relative(root, route),
      })),
    staticFolders: publicDir ? [publicDir] : [],
    plugins: plugins.map(({ name }) => name),
    isRebuild: Boolean(config.build.watch),
    log: prefixed(log),
  }
}

/** Unknown where a framework or the user names the files in another way, or moves their URLs. */
function assetsOf({ base, build, experimental }: ResolvedConfig): Assets[] | undefined {
  const outputs = [build.rollupOptions?.output ?? []].flat()
  const isRenamed = outputs.some((output) => output.entryFileNames ?? output.chunkFileNames ?? output.assetFileNames)
  return isRenamed || experimental?.renderBuiltUrl || !build.assetsDir ? undefined : assetsIn([base, build.assetsDir])
}
