import { fileURLToPath } from 'node:url'
import { errorOf } from '@robotsmith/core/diagnostics'
import type { BuildRecord } from '@robotsmith/core/runtime'
import type { Prepared } from '../site/prepare.js'
import { policyOf } from './record.js'

// Users' text goes into the source only as JSON.
const json = JSON.stringify
const runtime = (): string => json(fileURLToPath(new URL('./internal-runtime.js', import.meta.url)))

/** The source of a module for a bundler to put into the server. It exports `source`, and `options` as given. */
export function serverModule(prepared: Prepared, build: BuildRecord, options: object): string {
  const { servedFrom, loaded, facts } = prepared
  const head = `export const options = ${json(options)}\n`
  if (servedFrom !== 'config' || (!loaded.file && !loaded.isFunction))
    return `${head}import { fromPolicy } from ${runtime()}
export const source = fromPolicy(${json(policyOf(prepared, build))}, options)`

  if (!loaded.file) {
    const message = "A function in the config option can't be bundled into the server."
    throw errorOf('per-request-needed', message, 'Move it to robots.config.ts.')
  }
  return `${head}import { fromConfig } from ${runtime()}
import config from ${json(loaded.file)}
export const source = fromConfig(config, options, ${json({ facts, build })})`
}
