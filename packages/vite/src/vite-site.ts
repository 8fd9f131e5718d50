import { join, relative } from 'node:path'
import { type AdapterOptions, entriesMatching, prefixed, type Site } from 'robotsmith/internal'
import type { ResolvedConfig } from 'vite'

/** Where SvelteKit, React Router and TanStack Start keep a route for the file. */
const ROUTE_FOLDERS = ['src/routes', 'app/routes']

export function siteOf(config: ResolvedConfig, options: AdapterOptions): Site {
  const { root, mode, base, envDir, logger, publicDir, plugins } = config
  return {
    root,
    options,
    mode,
    base,
    env: { ...process.env },
    dotenv: envDir === false ? undefined : { folder: envDir, mode },
    owners: () =>
      ROUTE_FOLDERS.flatMap((folder) => entriesMatching(join(root, folder), /^\[?robots(\.|\[\.\])txt/)).map(
        (route) => ({ route: relative(root, route) }),
      ),
    staticFolders: publicDir ? [publicDir] : [],
    plugins: plugins.map(({ name }) => name),
    log: prefixed(logger),
  }
}
