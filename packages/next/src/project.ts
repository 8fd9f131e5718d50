import { basename, dirname, resolve } from 'node:path'
import { fileURLToPath } from 'node:url'
import type { NextConfig } from 'next'
import { type AdapterOptions, type Project, prefixed } from 'robotsmith/internal'

export type RootedOptions = AdapterOptions & { root: string }

/** Under `next build apps/web` the working folder is not the site, but the config that calls us is in it. */
export function siteRoot(given = '.'): string {
  const { prepareStackTrace, stackTraceLimit } = Error
  try {
    Error.prepareStackTrace = (_, sites) => sites.map((site) => site.getFileName() ?? '')
    Error.stackTraceLimit = 50
    const file = (new Error().stack as unknown as string[]).find((name) => basename(name).startsWith('next.config.'))
    return resolve(file ? dirname(file.startsWith('file:') ? fileURLToPath(file) : file) : '.', given)
  } finally {
    Object.assign(Error, { prepareStackTrace, stackTraceLimit })
  }
}

export function projectOf(config: NextConfig, options: RootedOptions): Project {
  return { ...options, base: config.basePath, env: { ...process.env }, log: prefixed(console) }
}
