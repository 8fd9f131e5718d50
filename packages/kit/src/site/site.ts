// What an adapter tells the kit about its site.
import { resolve } from 'node:path'
import type { ConfigInput } from '@robotsmith/core/config'
import { type Diagnostic, formatDiagnostic } from '@robotsmith/core/diagnostics'
import type { Variables } from '@robotsmith/core/environment'
import { locatesPages, type SiteFacts } from '@robotsmith/core/generate'
import type { Assets } from '@robotsmith/core/lint'
import { webUrl } from '@robotsmith/core/protocol'
import type { DotenvSource } from '../load/dotenv-files.js'
import { labelOf } from '../load/generate-from.js'
import type { LoadedConfig, LoadOptions } from '../load/load-config.js'
import { readVariables, type SplitVariables } from '../load/variables.js'

/** The options of every adapter. */
export interface AdapterOptions {
  /** A config, or the path of one. Defaults to `robots.config.*` in the site's root. */
  config?: ConfigInput | string
  /** The environment to build. By default it is detected. */
  environment?: string
  /** The site's folder, where the framework doesn't say. */
  root?: string
}

export interface Logger {
  info(text: string): void
  warn(text: string): void
}

/** What the framework knows about the site before it builds. */
export interface Site {
  root: string
  options: AdapterOptions
  url?: string
  /** Where the tool knows none, the path of the config's `site` stands for it. */
  base?: string
  mode?: string
  env: Variables
  dotenv?: DotenvSource
  /** The sitemaps that the framework makes, as references from the base. Asked for only if the config lists none. */
  sitemaps?(): string[] | Promise<string[]>
  /** What its pages load from this origin. Where that is unknown, the checks go by what the rules name. */
  assets?: Assets[]
  /** Whatever else makes robots.txt. */
  owners?(): Owner[] | Promise<Owner[]>
  /** Folders that are published as they are, and so must hold no robots.txt of the user's. */
  staticFolders: string[]
  /** The names of the other plugins or integrations, to tell which one wrote a file. */
  plugins?: string[]
  /** Without one, lines go to the console, marked as ours. */
  log?: Logger
  /** The process has built this site before, and so may hold an old copy of the config. */
  isRebuild?: boolean
  /** Warnings stop the build. */
  isStrict?: boolean
}

/** A route is named by its file. */
export type Owner = { route: string } | { tool: string; fix: string }

/** The folder that a build publishes. */
export interface Folder {
  /** The folder that is served at the base path. */
  path: string
  /** The folder that is served at the origin's root, if crawlers find robots.txt there despite a base path. */
  originPath?: string
  /** What answers a URL that has no file. */
  fallback?: 'index.html' | 'server'
  /** The framework's own name for the page that answers an app's routes. */
  appPage?: string
  /** In a site that is otherwise prerendered, patterns for the routes that its 200.html answers. */
  appRoutes?: string[]
}

/** Marks lines as ours, for tools whose logger doesn't. */
export const prefixed = (log: Logger): Logger => ({
  info: (text) => log.info(`[robotsmith] ${text}`),
  warn: (text) => log.warn(`[robotsmith] warning: ${text}`),
})

export const logOf = ({ log }: Site): Logger => log ?? prefixed(console)

/** What loading the site's config takes, and its variables by where they come from. */
export async function inputsOf(
  site: Site,
): Promise<SplitVariables & { load: LoadOptions & { root: string; env: Variables } }> {
  const variables = await readVariables(site.env, site.root, site.dotenv)
  const root = resolve(site.root, site.options.root ?? '.')
  return { ...variables, load: { root, config: site.options.config, env: { ...variables.dotenv, ...variables.env } } }
}

export async function factsOf(site: Site, { config }: LoadedConfig): Promise<SiteFacts> {
  // Listing them may run the user's code.
  const sitemaps = config?.sitemap === undefined ? await site.sitemaps?.() : undefined
  const isBaseKnown = site.base !== undefined && locatesPages(site.base)
  const base = isBaseKnown ? site.base : webUrl(String(config?.site).trim())?.pathname
  return { site: site.url, base, sitemaps, assets: site.assets }
}

export function warnOf(site: Site, loaded: LoadedConfig, diagnostics: Diagnostic[]): void {
  for (const found of diagnostics)
    if (found.severity !== 'info') logOf(site).warn(formatDiagnostic(found, found.path && labelOf(loaded)))
}
