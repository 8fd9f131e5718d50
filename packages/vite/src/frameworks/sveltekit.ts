// SvelteKit prerenders pages after the client build. Its adapter then copies both to the folder that is published.
import { resolve } from 'node:path'
import { pathToFileURL } from 'node:url'
import { installedVersion, isFile, refuseOldVersion, unreadableTool } from '@robotsmith/kit'
import type { ResolvedConfig } from 'vite'
import type { Framework, Start } from './framework.js'
import { type Adapter, type AdapterSteps, serverSteps, staticSteps } from './sveltekit-adapters.js'

interface Options {
  outDir?: string
  paths?: { base?: string }
  adapter?: Adapter
}

export async function svelteKit(config: ResolvedConfig, start: Start): Promise<Framework | undefined> {
  const plugin = config.plugins.find(({ name }) => name === 'vite-plugin-sveltekit-setup')
  if (!plugin) return undefined
  refuseOldVersion('@sveltejs/kit', installedVersion('@sveltejs/kit', config.root))
  // From 2.62, SvelteKit shares the options that it will use. Version 2 has them under `kit`.
  const shared = plugin.api?.options
  const options: Options = shared?.outDir ? shared : (shared ?? (await readSvelteConfig())).kit
  if (!options) throw unreadableTool('@sveltejs/kit')
  const { adapter, outDir = '.svelte-kit', paths } = options
  const site = { base: paths?.base ?? '' }
  if (!adapter || config.command !== 'build') return { site }

  const isStatic = adapter.name === '@sveltejs/adapter-static'
  const steps = isStatic ? staticSteps(start) : serverSteps(start, resolve(config.root, outDir, 'output'))
  if (!shared) return { site, isServerFirst: true, ...hooksAround(adapter, steps) }
  options.adapter = wrap(adapter, steps)
  return { site, isServerFirst: true }
}

async function readSvelteConfig(): Promise<{ kit: Options }> {
  const file = ['svelte.config.js', 'svelte.config.ts'].find(isFile)
  return { kit: {}, ...(file && (await import(pathToFileURL(file).href)).default) }
}

const wrap = (adapter: Adapter, { before, watch, after }: AdapterSteps): Adapter => ({
  ...adapter,
  async adapt(builder) {
    await before?.()
    await adapter.adapt(watch?.(builder) ?? builder)
    await after?.()
  },
})

/** An older SvelteKit runs its own copy of the adapter, between these two hooks of the server's bundle. */
function hooksAround(adapter: Adapter, { before, watch, after }: AdapterSteps): Framework {
  let isBuilt = false
  return {
    async writeBundle({ isClient }) {
      if (isClient) return
      await before?.()
      // Our copy of the adapter names its folders, and then fails for lack of a builder's other methods.
      if (watch) await adapter.adapt(watch(IDLE_BUILDER)).catch(ignore)
      isBuilt = true
    },
    async closeBundle() {
      if (isBuilt) await after?.()
    },
  }
}

function ignore(): void {}

/** A builder that writes nothing. */
const IDLE_BUILDER = {
  config: { kit: {} },
  routes: [],
  log: { info: ignore, warn: ignore },
  rimraf: ignore,
  generateEnvModule: ignore,
}
