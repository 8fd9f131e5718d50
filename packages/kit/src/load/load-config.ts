import { resolve } from 'node:path'
import { isModuleNamespaceObject } from 'node:util/types'
import { type ConfigInput, type RobotsConfig, snapshot } from '@robotsmith/core/config'
import { quote, reasonOf } from '@robotsmith/core/diagnostics'
import type { Variables } from '@robotsmith/core/environment'
import { findConfig } from './find-config.js'
import { readUtf8, runModule } from './import-module.js'
import { refuseRepeatedKeys } from './repeated-keys.js'
import { beforeDeadline, configFailed, failOnExit } from './unfinished.js'

export interface LoadOptions {
  /** The site's folder. Defaults to the working folder. */
  root?: string
  /** A config, or the path of one. Defaults to `robots.config.*` in `root`. */
  config?: ConfigInput | string
  /** The variables for a config function. Defaults to `process.env`. */
  env?: Variables
  /** The host for a config function. A build has none. */
  host?: string
}

export interface LoadedConfig {
  /** The object form, not yet validated. */
  config: RobotsConfig
  /** The file's absolute path, where there is one. */
  file?: string
  /** Whether the config is a function, which gave `config`. */
  isFunction?: boolean
}

/**
 * Finds and runs `robots.config.*`, and calls it if it is a function.
 *
 * @example
 * const { config } = await loadConfig()
 * const { text } = generate(config)
 * @throws RobotsError where there is no config or more than one, or where it fails or takes over 15 seconds.
 */
export async function loadConfig({
  root = '.',
  config,
  env = process.env,
  host,
}: LoadOptions = {}): Promise<LoadedConfig> {
  const file = config === undefined || typeof config === 'string' ? findConfig(resolve(root), config) : undefined
  const load = async (): Promise<LoadedConfig> => {
    const input = await (file ? importConfig(file) : (config as ConfigInput))
    const isFunction = typeof input === 'function'
    // The snapshot runs the config's getters, which are the user's code too.
    const read = snapshot(isFunction ? await input({ env, host }) : input, refuseDamagedText)
    return { config: read, file, ...(isFunction && { isFunction }) }
  }
  try {
    return await failOnExit(file, () => beforeDeadline(load()))
  } catch (error) {
    throw configFailed(reasonOf(error), file)
  }
}

async function importConfig(file: string): Promise<ConfigInput> {
  await refuseRepeatedKeys(file)
  if (file.endsWith('.json')) return JSON.parse(readUtf8(file))
  const exported = await runModule(file)
  if (exported && 'default' in Object(exported)) return exported.default as ConfigInput
  if (exported && !exported.__esModule && !isModuleNamespaceObject(exported)) return exported
  // An empty or half-written file must not count as "allow everything".
  throw new Error('it has no default export. Write "export default defineConfig({ … })".')
}

/** Node decodes an imported file by itself, and leaves this character for bytes that aren't UTF-8. */
function refuseDamagedText(text: string, key: string): void {
  if (key !== 'comment' && text.includes('\ufffd'))
    throw new Error(`${quote(text)} comes from a file that is not saved as UTF-8. Save it again in that encoding.`)
}
