import type { ConfigFunction, ConfigInput, OneOrMany, RobotsConfig } from './types.js'
import { toList } from './values.js'

/**
 * Gives a config its types.
 *
 * @example
 * export default defineConfig({ site: 'https://shop.example', disallow: '/basket/', sitemap: '/sitemap.xml' })
 */
export function defineConfig(config: RobotsConfig): RobotsConfig
export function defineConfig(config: ConfigFunction): ConfigFunction
export function defineConfig(config: ConfigInput): ConfigInput
export function defineConfig(config: ConfigInput): ConfigInput {
  return config
}

/**
 * Repeats paths under each locale's prefix.
 *
 * @example
 * localize(['/admin/'], ['de', 'fr']) // ['/admin/', '/de/admin/', '/fr/admin/']
 */
export function localize(paths: OneOrMany<string>, locales: OneOrMany<string>): string[] {
  const prefixes = toList(locales)
    .map((locale) => locale.trim().replace(/^\/+|\/+$/g, ''))
    .filter(Boolean)
  const localized = toList(paths).flatMap((written) => {
    const path = written.trim()
    // A leading `*` matches under any prefix already. Anything else is a mistake, to be reported once.
    return path.startsWith('/') ? [path, ...prefixes.map((prefix) => `/${prefix}${path}`)] : path
  })
  return [...new Set(localized)]
}
