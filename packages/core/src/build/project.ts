import type { ConfigInput } from '../config/types.js'
import type { Variables } from '../environment/platforms.js'
import type { SiteFacts } from '../generate/sitemaps.js'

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

/** What an adapter knows about the site. */
export interface Project extends SiteFacts, AdapterOptions {
  root: string
  log: Logger
  /** The process's own variables, which alone are evidence of a host. */
  env: Variables
  /** The variables of `.env` files, for a config function. */
  dotenv?: Variables
  mode?: string
}

/** Marks lines as ours, for tools whose logger doesn't. */
export const prefixed = (log: Logger): Logger => ({
  info: (text) => log.info(`[robotsmith] ${text}`),
  warn: (text) => log.warn(`[robotsmith] warning: ${text}`),
})

export const variablesOf = ({ env, dotenv }: Project): Variables => ({ ...dotenv, ...env })
