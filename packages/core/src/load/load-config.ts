import { resolve } from 'node:path'
import { snapshot } from '../config/snapshot.js'
import type { ConfigInput, RobotsConfig } from '../config/types.js'
import { mistake } from '../diagnostics/diagnostic.js'
import { RobotsError } from '../diagnostics/error.js'
import { quote, reasonOf } from '../diagnostics/text.js'
import type { Variables } from '../environment/platforms.js'
import { displayPath } from './files.js'
import { findConfig } from './find-config.js'
import { importModule, readUtf8, withoutExit } from './import-module.js'

export interface LoadOptions {
  /** The site's folder. Defaults to the working folder. */
  root?: string
  /** A config, or the path of one. Defaults to `robots.config.*` in `root`. */
  config?: ConfigInput | string
  /** The variables for a config function. Defaults to `process.env`. */
  env?: Variables
}

export interface LoadedConfig {
  /** The object form, not yet validated. */
  config: RobotsConfig
  /** The file's absolute path, where there is one. */
  file?: string
  /** Whether the config is a function, which gave `config`. */
  isFunction?: boolean
}

export const LOAD_SECONDS = 15

/**
 * Finds and runs `robots.config.*`, and calls it if it is a function.
 *
 * @example
 * const { config } = await loadConfig()
 * const { text } = generate(config)
 * @throws RobotsError where there is no config or more than one, or where it fails or takes over 15 seconds.
 */
export async function loadConfig({ root = '.', config, env = process.env }: LoadOptions = {}): Promise<LoadedConfig> {
  const file = config === undefined || typeof config === 'string' ? findConfig(resolve(root), config) : undefined
  const load = async (): Promise<LoadedConfig> => {
    const input = await (file ? importConfig(file) : (config as ConfigInput))
    const isFunction = typeof input === 'function'
    // Its getters are the user's code too.
    const read = await withoutExit(async () => snapshot(isFunction ? await input({ env }) : input, refuseDamagedText))
    return { config: read, file, ...(isFunction && { isFunction }) }
  }
  try {
    return await beforeDeadline(load())
  } catch (error) {
    throw configFailed(reasonOf(error), file)
  }
}

export function configFailed(reason: string, file: string | undefined): RobotsError {
  const told = reason.replace(/\nRequire stack:.*/s, '').replace(/\s*\n\s*/g, ' ')
  const message = `${file ? displayPath(file) : 'The config'} could not be loaded: ${told}`
  return new RobotsError([mistake('config-failed', message, 'Fix the config, or the file that it imports.')])
}

export const NEVER_RESOLVED = `it did not finish (the limit is ${LOAD_SECONDS} seconds).`

async function importConfig(file: string): Promise<ConfigInput> {
  if (file.endsWith('.json')) return JSON.parse(readUtf8(file))
  const exported = await importModule(file)
  if (exported && 'default' in Object(exported)) return exported.default as ConfigInput
  if (exported && !exported.__esModule) return exported
  // An empty or half-written file must not count as "allow everything".
  throw new Error('it has no default export. Write "export default defineConfig({ … })".')
}

/** Node decodes an imported file by itself, and leaves this character for bytes that aren't UTF-8. */
function refuseDamagedText(text: string, key: string): void {
  if (key !== 'comment' && text.includes('\ufffd'))
    throw new Error(`${quote(text)} comes from a file that is not saved as UTF-8. Save it again in that encoding.`)
}

/** Also fails at once where nothing is left that could resolve the promise, since Node would exit in silence. */
export function beforeDeadline<T>(work: Promise<T>): Promise<T> {
  return new Promise((done, fail) => {
    const giveUp = (): void => fail(new Error(NEVER_RESOLVED))
    const timer = setTimeout(giveUp, LOAD_SECONDS * 1000).unref()
    process.once('beforeExit', giveUp)
    work.then(done, fail).finally(() => {
      clearTimeout(timer)
      process.off('beforeExit', giveUp)
    })
  })
}
