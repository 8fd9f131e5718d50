import { type Diagnostic, mistake } from '@robotsmith/core/diagnostics'
import { displayPath, entriesMatching, findUp, isFile } from '../files/paths.js'
import { dependenciesIn } from '../files/settings.js'
import type { Owner, Site } from './site.js'

/** How file-based routers spell the route for the file. */
export const ROUTE_NAME = /^\[?robots(\.|\[\.\])txt/

export const SITEMAP_PLUGINS = ['vite-plugin-sitemap', 'vite-ssg-sitemap']

/** Tools that write robots.txt after our hook, by the name of their plugin or package. */
const KNOWN_WRITERS: Record<string, string> = {
  ...Object.fromEntries(SITEMAP_PLUGINS.map((name) => [name, 'Set generateRobotsTxt: false in its options.'])),
  'astrowind-integration': "Delete the code for robots.txt from its 'astro:build:done' hook, in vendor/integration.",
}

/** Something else makes /robots.txt, and which of the two wins would be luck. */
export function secondOwner(owner: Owner): Diagnostic {
  const command = 'npx robotsmith import https://<your site>/robots.txt'
  const [name, fix] =
    'route' in owner
      ? [owner.route, `Remove it once its rules are in your config. "${command}" prints them.`]
      : [owner.tool, owner.fix]
  return mistake('second-owner', `${name} also makes /robots.txt.`, fix)
}

export function fileOwner(path: string): Diagnostic {
  const file = displayPath(path)
  const fix = `Delete it once its rules are in your config. "npx robotsmith import ${file}" prints them.`
  return secondOwner({ tool: file, fix })
}

export function outputOwner(path: string): Diagnostic {
  const owner = fileOwner(path)
  return { ...owner, hint: `${owner.hint} If an earlier build wrote it, just delete it.` }
}

export const staticCopies = ({ staticFolders }: Site): string[] =>
  staticFolders.flatMap((folder) => entriesMatching(folder, /^robots\.txt$/i)).filter(isFile)

export const routeOwners = async (site: Site): Promise<Diagnostic[]> => ((await site.owners?.()) ?? []).map(secondOwner)

export async function ownersOf(site: Site): Promise<Diagnostic[]> {
  return [...staticCopies(site).map(fileOwner), ...(await routeOwners(site))]
}

/** For a file in the output that we didn't write. */
export function unknownWriter({ root, plugins = [] }: Site): Diagnostic {
  const [manifest] = findUp(root, 'package.json')
  const inUse = [...plugins, ...dependenciesIn(manifest)]
  const [tool, fix] = Object.entries(KNOWN_WRITERS).find(([name]) => inUse.includes(name)) ?? [
    'Another plugin or build step',
    'Move its rules into your config, and turn its robots.txt off. Sitemap plugins often have generateRobotsTxt: false.',
  ]
  return secondOwner({ tool, fix })
}
