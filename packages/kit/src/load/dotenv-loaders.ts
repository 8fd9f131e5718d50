// Each framework expands `$NAME` in its own way, so we ask the loader that the project has installed.
import { createRequire } from 'node:module'
import { dirname, join } from 'node:path'
import { pathToFileURL } from 'node:url'
import type { Variables } from '@robotsmith/core/environment'
import { importUrl } from './as-text.js'
import { resolveFrom } from './resolve.js'

export type DotenvLoader = keyof typeof LOADERS

interface Request {
  folder: string
  mode: string
  /** The variables that the files name. */
  names: string[]
  /** The process's own variables, in a copy that the loader may change. */
  env: Variables
}

/** The package that has each loader. It is the framework itself, or one of its dependencies. */
const LOADERS = {
  next: { name: '@next/env', load: loadByNext },
  nuxt: { name: '@nuxt/kit', load: loadByNuxt },
  astro: { name: 'vite', load: loadByVite },
  vitepress: { name: 'vite', load: loadByVite },
  vite: { name: 'vite', load: loadByVite },
}

/** The variables as the framework would have them. One that isn't installed in `root` gives none. */
export async function loadByFramework(framework: DotenvLoader, root: string, request: Request): Promise<Variables> {
  const { name, load } = LOADERS[framework]
  const project = join(root, 'package.json')
  const dependent = name === framework ? project : resolveFrom(project, `${framework}/package.json`)
  const entry = dependent && resolveFrom(dependent, name)
  return entry ? load(entry, request) : {}
}

const importFile = <T>(path: string): Promise<T> => importUrl<T>(pathToFileURL(path).href)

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
