import { resolve } from 'node:path'
import type { Diagnostic } from '../diagnostics/diagnostic.js'
import { formatDiagnostic } from '../diagnostics/format.js'
import type { Variables } from '../environment/platforms.js'
import type { SiteFacts } from '../generate/sitemaps.js'
import { labelOf } from '../load/generate-from.js'
import type { LoadedConfig, LoadOptions } from '../load/load-config.js'
import { readVariables, type SplitVariables } from '../load/variables.js'
import { webUrl } from '../protocol/encoding.js'
import type { Logger, Site } from './adapter.js'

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
  const { env, dotenv, fileOf } = await readVariables(site.env, site.dotenv)
  const root = resolve(site.root, site.options.root ?? '.')
  return { env, dotenv, fileOf, load: { root, config: site.options.config, env: { ...dotenv, ...env } } }
}

export async function factsOf(site: Site, { config }: LoadedConfig): Promise<SiteFacts> {
  // Listing them may run the user's code.
  const sitemaps = config?.sitemap === undefined ? await site.sitemaps?.() : undefined
  const base = site.isBaseInUrl ? webUrl(String(config?.site).trim())?.pathname : site.base
  return { site: site.url, base, sitemaps, assets: site.assets }
}

export function warnOf(site: Site, loaded: LoadedConfig, diagnostics: Diagnostic[]): void {
  for (const found of diagnostics)
    if (found.severity !== 'info') logOf(site).warn(formatDiagnostic(found, found.path && labelOf(loaded)))
}
