import { relative } from 'node:path'
import type { Nuxt } from '@nuxt/schema'
import { assetsIn } from '@robotsmith/core/lint'
import type { Owner, ServerAdapterOptions, Site } from '@robotsmith/kit'
import { dotenvOf } from './dotenv.js'
import type { Handler, Nitro } from './nitro.js'

export interface Project {
  options: ServerAdapterOptions
  nuxt: Nuxt
  nitro: Nitro
}

const NUXT_ROBOTS = '@nuxtjs/robots'

export const handlersOf = (nitro: Nitro): Handler[] => [...nitro.scannedHandlers, ...nitro.options.handlers]

export function siteOf(project: Project): Site {
  const { rootDir, app, envName, dev } = project.nuxt.options
  const mode = envName || (dev ? 'development' : 'production')
  return {
    root: rootDir,
    options: project.options,
    base: app.baseURL,
    assets: assetsIn([app.cdnURL || app.baseURL, app.buildAssetsDir]),
    mode,
    env: { ...process.env },
    dotenv: dotenvOf(rootDir, mode),
    owners: () => ownersOf(project),
    staticFolders: project.nitro.options.publicAssets.flatMap(({ dir, baseURL = '/' }) => (baseURL === '/' ? dir : [])),
  }
}

function ownersOf({ nuxt, nitro }: Project): Owner[] {
  const { robots = {} } = nuxt.options as { robots?: false | { enabled?: boolean; robotsTxt?: boolean } }
  const isInstalled = nuxt.options._installedModules.some(({ meta }) => meta?.name === NUXT_ROBOTS)
  if (isInstalled && robots && robots.enabled !== false && robots.robotsTxt !== false) {
    const fix = 'Move its rules into your config, and set robots: { enabled: false } in nuxt.config.'
    return [{ tool: NUXT_ROBOTS, fix }]
  }
  const { redirect, proxy } = nitro.options.routeRules['/robots.txt'] ?? {}
  return [
    ...(redirect || proxy ? [{ route: "routeRules['/robots.txt']" }] : []),
    ...handlersOf(nitro)
      .filter(({ route }) => route === '/robots.txt')
      .map(({ handler }) => ({ route: relative(nuxt.options.rootDir, handler) })),
  ]
}
