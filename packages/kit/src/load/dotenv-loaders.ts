// Each framework expands `$NAME` in its own way, so we ask the loader that the project has installed.
import { createRequire } from 'node:module'
import { dirname, join } from 'node:path'
import { pathToFileURL } from 'node:url'
import type { Variables } from '@robotsmith/core/environment'
import { importUrl } from './as-text.js'

export type DotenvLoader = keyof typeof LOADERS

interface Request {
  folder: string
  mode: string
  /** The variables that the files name. */
  names: string[]
  /** The process's own variables, in a copy that the loader may change. */
  env: Variables
}

/** Each of `packages` is a dependency of the one before it, and the last one has the loader. */
const LOADERS = {
  next: { packages: ['next', '@next/env'], load: loadByNext },
  nuxt: { packages: ['nuxt', '@nuxt/kit'], load: loadByNuxt },
  astro: { packages: ['astro', 'vite'], load: loadByVite },
  vitepress: { packages: ['vitepress', 'vite'], load: loadByVite },
  vite: { packages: ['vite'], load: loadByVite },
}

/** The variables as the framework would have them. One that isn't installed in `root` gives none. */
export async function loadByFramework(framework: DotenvLoader, root: string, request: Request): Promise<Variables> {
  const { packages, load } = LOADERS[framework]
  const entry = entryOf(packages, root)
  return entry ? load(entry, request) : {}
}

const importFile = <T>(path: string): Promise<T> => importUrl<T>(pathToFileURL(path).href)

function entryOf(packages: string[], root: string): string | undefined {
  try {
    const paths = packages.map((name) => (name === packages.at(-1) ? name : `${name}/package.json`))
    return paths.reduce((from, path) => createRequire(from).resolve(path), join(root, 'package.json'))
  } catch {
    return undefined
  }
}

function loadByNext(entry: string, { folder, mode, env }: Request): Variables {
  // The module keeps what it has loaded, and Next relies on that. So we take a copy of our own.
  const require = createRequire(entry)
  const nextsOwn = require.cache[entry]
  delete require.cache[entry]
  const { loadEnvConfig } = require(entry)
  if (nextsOwn) require.cache[entry] = nextsOwn
  else delete require.cache[entry]
  // Next's own run reports a file that it can't load.
  const silent = { error() {} }
  return withProcessEnv(env, () => loadEnvConfig(folder, mode === 'development', silent, true).combinedEnv)
}

async function loadByVite(entry: string, { folder, mode, names, env }: Request): Promise<Variables> {
  // Before Vite 7, `require` finds an entry that warns that it is deprecated.
  const { loadEnv } = await importFile<typeof import('vite')>(entry.replace(/index\.cjs$/, 'dist/node/index.js'))
  return withProcessEnv(env, () => loadEnv(mode, folder, names))
}

/** Nuxt offers its loader only as a part of loading a config. In a folder of its own package, it finds none to run. */
async function loadByNuxt(entry: string, { folder, env }: Request): Promise<Variables> {
  const { loadNuxtConfig } = await importFile<{ loadNuxtConfig(options: object): Promise<unknown> }>(entry)
  await loadNuxtConfig({ cwd: dirname(entry), globalRc: false, dotenv: { cwd: folder, env } })
  return env
}

/** These loaders read and write `process.env`. They don't wait for anything, so no other code sees the stand-in. */
function withProcessEnv(env: Variables, load: () => Variables): Variables {
  const real = process.env
  process.env = env as NodeJS.ProcessEnv
  try {
    return load()
  } finally {
    process.env = real
  }
}
