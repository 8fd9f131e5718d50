// SvelteKit prerenders pages after the client build. Its adapter then copies both to the folder that is published.
import { cpSync, existsSync, renameSync } from 'node:fs'
import { join, relative, resolve } from 'node:path'
import { pathToFileURL } from 'node:url'
import { mistake, RobotsError } from '@robotsmith/core/diagnostics'
import { builtFiles, installedVersion, isFile, refuseOldVersion, unreadableTool } from '@robotsmith/kit'
import type { ResolvedConfig } from 'vite'
import { type Build, type Framework, finishFolder, type Start } from './framework.js'

interface Adapter {
  name: string
  adapt(builder: object): Promise<void>
}

interface Options {
  outDir?: string
  paths?: { base?: string }
  adapter?: Adapter
}

/** The paths that adapter-static gives to these methods of SvelteKit's builder. It keeps its options to itself. */
const WRITES = ['writeClient', 'writePrerendered', 'generateFallback'] as const
type Written = Partial<Record<(typeof WRITES)[number], string>>

export async function svelteKit(config: ResolvedConfig, start: Start): Promise<Framework | undefined> {
  const plugin = config.plugins.find(({ name }) => name === 'vite-plugin-sveltekit-setup')
  if (!plugin) return undefined
  refuseOldVersion('@sveltejs/kit', installedVersion('@sveltejs/kit', config.root))
  // SvelteKit offers its options from 2.62. Version 2 has them under `kit`.
  const offered = plugin.api?.options
  const options: Options = offered?.outDir ? offered : (offered ?? (await readSvelteConfig())).kit
  if (!options) throw unreadableTool('@sveltejs/kit')
  const { adapter, outDir = '.svelte-kit', paths } = options
  const site = { base: paths?.base ?? '' }
  if (!adapter || config.command !== 'build') return { site }

  const isStatic = adapter.name === '@sveltejs/adapter-static'
  const written: Written = {}
  const beforeAdapter = async (): Promise<unknown> =>
    isStatic || finishForServer(await start(), resolve(config.root, outDir, 'output'))
  const afterAdapter = async (): Promise<unknown> => isStatic && finishPublished(await start(), written)

  if (offered) {
    options.adapter = {
      ...adapter,
      async adapt(builder) {
        await beforeAdapter()
        await adapter.adapt(isStatic ? noting(written, builder) : builder)
        await afterAdapter()
      },
    }
    return { site, isServerFirst: true }
  }
  // An older SvelteKit runs its own copy of the adapter, between these two hooks of the server's bundle.
  let isBuilt = false
  return {
    site,
    isServerFirst: true,
    async writeBundle({ isClient }) {
      if (isClient) return
      await beforeAdapter()
      if (isStatic) await adapter.adapt(noting(written, IDLE_BUILDER)).catch(ignore)
      isBuilt = true
    },
    async closeBundle() {
      if (isBuilt) await afterAdapter()
    },
  }
}

async function readSvelteConfig(): Promise<{ kit: Options }> {
  const file = ['svelte.config.js', 'svelte.config.ts'].find(isFile)
  return { kit: {}, ...(file && (await import(pathToFileURL(file).href)).default) }
}

/** A builder like the given one, which also notes where the adapter has it write. */
function noting(written: Written, builder: object): object {
  const watched = Object.create(builder)
  for (const method of WRITES)
    watched[method] = (path: string) => {
      written[method] = resolve(path)
      return Reflect.get(builder, method)?.(path)
    }
  return watched
}

function ignore(): void {}

/** Has our copy of adapter-static name its folders and write nothing. It then fails, for lack of the other methods. */
const IDLE_BUILDER = {
  config: { kit: {} },
  routes: [],
  log: { info: ignore, warn: ignore },
  rimraf: ignore,
  generateEnvModule: ignore,
}

function finishPublished(build: Build, { writeClient: path, writePrerendered, generateFallback }: Written): void {
  if (build.kind === 'server') {
    const message = "perRequest needs a server, and a site that is built with SvelteKit's adapter-static has none."
    const hint = 'Remove perRequest from robots(), so that the build writes robots.txt.'
    throw new RobotsError([mistake('wrong-adapter', message, hint)])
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
