// When a SvelteKit site's files get their marks: after adapter-static has run, and before any other adapter does.

import { cpSync, existsSync, renameSync } from 'node:fs'
import { join, relative, resolve } from 'node:path'
import { errorOf } from '@robotsmith/core/diagnostics'
import { builtFiles, unreadableTool } from '@robotsmith/kit'
import { type Build, finishFolder, type Start } from './framework.js'

export interface Adapter {
  name: string
  adapt(builder: object): Promise<void>
}

/** Our work around the run of an adapter. */
export interface AdapterSteps {
  before?(): Promise<void>
  /** Gives the builder that the adapter is to get in place of SvelteKit's. */
  watch?(builder: object): object
  after?(): Promise<void>
}

/** adapter-static keeps its options to itself, but gives its paths to these methods of SvelteKit's builder. */
const WRITING_METHODS = ['writeClient', 'writePrerendered', 'generateFallback'] as const
type Written = Partial<Record<(typeof WRITING_METHODS)[number], string>>

export function staticSteps(start: Start): AdapterSteps {
  const written: Written = {}
  return {
    watch(builder) {
      const watched = Object.create(builder)
      for (const method of WRITING_METHODS)
        watched[method] = (path: string) => {
          written[method] = resolve(path)
          return Reflect.get(builder, method)?.(path)
        }
      return watched
    },
    after: async () => finishPublished(await start(), written),
  }
}

/** `output` is SvelteKit's own folder, which the adapter copies from. */
export const serverSteps = (start: Start, output: string): AdapterSteps => ({
  before: async () => finishForServer(await start(), output),
})

function finishPublished(build: Build, { writeClient: path, writePrerendered, generateFallback }: Written): void {
  if (build.kind === 'server') {
    const message = "perRequest needs a server, and a site that is built with SvelteKit's adapter-static has none."
    const hint = 'Remove perRequest from robots(), so that the build writes robots.txt.'
    throw errorOf('wrong-adapter', message, hint)
  }
  if (!path) throw unreadableTool('@sveltejs/kit')
  if (path !== writePrerendered)
    build.refuseRules({ reason: 'adapter-static writes its pages and assets apart', fix: 'Give both one folder' })
  const appPage = generateFallback && relative(path, generateFallback).replaceAll('\\', '/')
  build.finish({ path, fallback: appPage ? 'index.html' : undefined, appPage })
}

/**
 * A server offers the prerendered files and the client's as one site, so they are put together while they are marked.
 * That can't wait for the adapter, which records each file's size.
 */
function finishForServer(build: Build, output: string): void {
  const path = join(output, 'client')
  const moves = ['pages', 'dependencies']
    .map((name) => join(output, 'prerendered', name))
    .flatMap((folder) =>
      builtFiles(folder)
        .flatMap(({ versions }) => versions)
        .filter((name) => !existsSync(join(path, name)))
        .map((name) => ({ home: join(folder, name), lent: join(path, name) })),
    )
  for (const { home, lent } of moves) cpSync(home, lent)
  try {
    finishFolder(build, { path, fallback: 'server' })
  } finally {
    for (const { home, lent } of moves) renameSync(lent, home)
  }
}
