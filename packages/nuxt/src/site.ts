import { relative } from 'node:path'
import { parseArgs } from 'node:util'
import type { Nuxt } from '@nuxt/schema'
import { type AdapterOptions, assetsIn, type Owner, type Site } from 'robotsmith/internal'
import type { Handler, Nitro } from './nitro.js'

export interface ModuleOptions extends AdapterOptions {
  /** Calls a config function for each host, on the server. `domains` implies it. Not for `nuxt generate`. */
  perRequest?: boolean
  /** Takes the domain from `X-Forwarded-Host`. Set it only behind a proxy that overwrites that header. */
  trustProxy?: boolean
}

export interface Project {
  options: ModuleOptions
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
    dotenv: { folder: rootDir, mode, framework: 'nuxt', names: dotenvFlags(), loadedOver: envBeforeDotenv() },
    owners: () => ownersOf(project),
    staticFolders: project.nitro.options.publicAssets.flatMap(({ dir, baseURL = '/' }) => (baseURL === '/' ? dir : [])),
  }
}

/** The files of `nuxt build --dotenv FILE`, which Nuxt doesn't pass on to modules. */
function dotenvFlags(): string[] | undefined {
  const { values } = parseArgs({ strict: false, options: { dotenv: { type: 'string', multiple: true } } })
  return values.dotenv?.map(String)
}

/** Nuxt copies .env into process.env before any module runs. Its loader, c12, notes the names that it has copied. */
function envBeforeDotenv(): Site['env'] | 'unknown' {
  const { __c12_dotenv_vars__: notes } = globalThis as { __c12_dotenv_vars__?: Map<object, Set<string>> }
  const copied = notes?.get(process.env)
  return copied ? Object.fromEntries(Object.entries(process.env).filter(([name]) => !copied.has(name))) : 'unknown'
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
