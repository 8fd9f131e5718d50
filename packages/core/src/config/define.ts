import type { ConfigContext, ConfigFunction, ConfigInput, OneOrMany, RobotsConfig } from './types.js'

/** The object that a key takes, alone or in a list. */
type ObjectIn<Shape> = Exclude<Shape, readonly unknown[] | Date | string | number | boolean | undefined>

/** The keys of a value, at any depth, that its shape lacks. */
type UnknownKeys<T, Shape> = T extends readonly (infer Item)[]
  ? UnknownKeys<Item, Shape>
  : T extends Date | string | number | boolean | undefined
    ? never
    : { [Key in keyof T]-?: Key extends keyof Shape ? UnknownKeys<T[Key], ObjectIn<Shape[Key]>> : Key }[keyof T]

/** TypeScript doesn't look for a misspelt key in what a function returns. */
type WellSpelt<T> = [UnknownKeys<T, RobotsConfig>] extends [never]
  ? unknown
  : { unknownKey: UnknownKeys<T, RobotsConfig> }

/** A config with these keys. Without its last part, a function would pass for one with no keys. */
type Settings<Key extends keyof RobotsConfig> = Pick<RobotsConfig, Key> &
  RobotsConfig & { [Symbol.hasInstance]?: never }

/** A config that is known to have these keys. */
type ConfigWith<Key extends keyof RobotsConfig> = RobotsConfig & Required<Pick<RobotsConfig, Key>>

/**
 * Gives a config its types, so that your editor completes and explains each key.
 *
 * @example
 * export default defineConfig({ site: 'https://shop.example', disallow: '/basket/', sitemap: '/sitemap.xml' })
 */
export function defineConfig<Key extends keyof RobotsConfig = never>(config: Settings<Key>): ConfigWith<Key>
/** Gives a config function its types. It gets the environment variables, and on a server the request's host. */
export function defineConfig<T extends RobotsConfig>(
  config: ((context: ConfigContext) => (T & RobotsConfig) | Promise<T & RobotsConfig>) & WellSpelt<T>,
): ConfigFunction
/** Gives a config, or a function that returns one, its types. */
export function defineConfig<T extends ConfigInput>(
  config: T & ConfigInput & WellSpelt<T extends (context: ConfigContext) => infer Result ? Awaited<Result> : T>,
): T extends ConfigFunction ? ConfigFunction : RobotsConfig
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
  const prefixes = [locales]
    .flat()
    .map((locale) => locale?.trim().replace(/^\/+|(?<!\/)\/+$/g, ''))
    .filter(Boolean)
  const localized = [paths].flat().flatMap((written) => {
    // A misspelt name stays in the list, where a build reports it.
    if (written === undefined) return [written as never]
    const path = written.trim()
    // A leading `*` matches under any prefix already. Anything else is a mistake, to be reported once.
    return path.startsWith('/') ? [path, ...prefixes.map((prefix) => `/${prefix}${path}`)] : path
  })
  return [...new Set(localized)]
}
