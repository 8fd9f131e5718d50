import { join, relative, resolve } from 'node:path'
import {
  type AdapterOptions,
  type Diagnostic,
  entriesMatching,
  type Project,
  prefixed,
  routeOwner,
  staticOwners,
} from 'robotsmith/internal'
import type { ResolvedConfig } from 'vite'

export async function projectOf(config: ResolvedConfig, options: AdapterOptions): Promise<Project> {
  // Imported here, since the other bundlers share this plugin and have no Vite.
  const { loadEnv } = await import('vite')
  const { mode, base, envDir, logger } = config
  return {
    ...options,
    root: resolve(config.root, options.root ?? '.'),
    mode,
    base,
    env: { ...process.env },
    dotenv: envDir === false ? {} : loadEnv(mode, envDir, ''),
    log: prefixed(logger),
  }
}

/** Where SvelteKit, React Router and TanStack Start keep a route for the file. */
const ROUTE_FOLDERS = ['src/routes', 'app/routes']

export function ownersIn({ root, publicDir }: ResolvedConfig): Diagnostic[] {
  const routes = ROUTE_FOLDERS.flatMap((folder) => entriesMatching(join(root, folder), /^\[?robots(\.|\[\.\])txt/))
  return [...(publicDir ? staticOwners(publicDir) : []), ...routes.map((route) => routeOwner(relative(root, route)))]
}
