// Nuxt copies .env into process.env before any module runs, and has no public way to tell which files or names.

import { resolve } from 'node:path'
import { parseArgs } from 'node:util'
import { errorOf } from '@robotsmith/core/diagnostics'
import { isFile, type Site } from '@robotsmith/kit'

export function dotenvOf(folder: string, mode: string): Site['dotenv'] {
  const { values } = parseArgs({ strict: false, options: { dotenv: { type: 'string', multiple: true } } })
  const loaded = values.dotenv?.map(String) ?? ['.env']
  // Its loader, c12, notes the names that it has copied.
  const { __c12_dotenv_vars__: notes } = globalThis as { __c12_dotenv_vars__?: Map<object, Set<string>> }
  const copied = notes?.get(process.env)
  const hasFile = loaded.some((name) => isFile(resolve(folder, name)))
  if (hasFile && !copied && !process.env.ROBOTS_ENV) {
    const message = "This version of Nuxt doesn't show which variables come from .env, and which from the platform."
    throw errorOf('environment-unclear', message, 'Set ROBOTS_ENV.')
  }
  const loadedOver = copied && Object.fromEntries(Object.entries(process.env).filter(([name]) => !copied.has(name)))
  return { folder, mode, framework: 'nuxt', loaded, loadedOver: loadedOver ?? 'unknown' }
}
