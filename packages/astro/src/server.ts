import { fileURLToPath } from 'node:url'
import {
  type Adapter,
  listableUrlsIn,
  mistake,
  RobotsError,
  type Server,
  type Site,
  serverNeeds,
} from 'robotsmith/internal'
import type { Project } from './site.js'

/** What must be added to a server build. */
export interface ServerPlan {
  serves: Adapter['serves']
  hasMiddleware: boolean
}

export const FILE_ONLY: ServerPlan = { serves: 'file', hasMiddleware: false }

export async function planServer({ astro, options }: Project, site: Site): Promise<ServerPlan> {
  if (!astro.adapter && options.perRequest)
    throw new RobotsError([
      mistake(
        'per-request-needed',
        'The perRequest option needs a server, and this build makes only files.',
        'Add a server adapter, such as @astrojs/node.',
      ),
    ])
  if (!astro.adapter) return FILE_ONLY
  const { hasDomains, isFunction, mayBePromoted, mayHaveIndexing } = await serverNeeds(site)
  const hasRoute = options.perRequest ?? (hasDomains || (mayBePromoted && astro.adapter.name === '@astrojs/node'))
  const runsConfig = options.perRequest ?? (hasDomains && isFunction)
  return { serves: runsConfig ? 'config' : hasRoute ? 'route' : 'file', hasMiddleware: mayHaveIndexing }
}

export function serverOf({ astro, routes }: Project): Server {
  // Middleware never sees prerendered pages, or the files of public/.
  const base = astro.base.replace(/\/$/, '')
  const prerendered = routes
    .filter(({ isPrerendered, type, origin }) => isPrerendered && type === 'page' && origin !== 'internal')
    .flatMap(({ pattern, pathname }) => {
      const path = base + encodeURI(pathname ?? pattern.replace(/\[.*/, '')).replace(/\/$/, '')
      return pathname ? [`${path}$`, `${path}/$`, `${path}.html$`] : `${path}*`
    })
  return {
    channel: { targets: ['server'], varies: 'per-request' },
    bakedPaths: [...prerendered, ...listableUrlsIn(fileURLToPath(astro.publicDir), base).map((url) => `${url}$`)],
    perRequestFix: 'use robots({ perRequest: true })',
  }
}
