import { isUtf8 } from 'node:buffer'
import { readFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { join } from 'node:path'
import type { Jiti, ModuleCache } from 'jiti'
import { scratchFolder } from '../files/paths.js'
import { projectAliases } from './aliases.js'
import { importUrl, urlOfText } from './as-text.js'
import { type Transform, withStrictImports } from './strict-imports.js'
import { failOnExit } from './unfinished.js'

type Exports = Record<string, unknown>

/** The files that jiti has been asked for in this thread. */
export const resolvedByJiti = new Set<string>()

export function readUtf8(file: string): string {
  const bytes = readFileSync(file)
  if (!isUtf8(bytes)) throw new Error('it is not saved as UTF-8. Save it again in that encoding.')
  return new TextDecoder().decode(bytes)
}

/** Runs a module of the user's project, in TypeScript or JavaScript. CommonJS that exports nothing gives `undefined`. */
export const importModule = (file: string): Promise<Exports | undefined> => failOnExit(file, () => runModule(file))

/** The same, for a caller that watches for `process.exit` itself. */
export async function runModule(file: string): Promise<Exports | undefined> {
  const source = readUtf8(file)
  const url = await urlOfText(file, source)
  return url ? importUrl<Exports>(url) : importWithJiti(file, source)
}

async function importWithJiti(file: string, source: string): Promise<Exports | undefined> {
  const jiti = await loaderFor(file)
  // A module is put in the cache before it runs, with the object that stays its exports unless it assigns another.
  let untouched: unknown
  const cache = new Proxy<ModuleCache>(
    {},
    {
      get(all, name: string) {
        resolvedByJiti.add(name)
        return all[name]
      },
      set(all, name, module) {
        untouched ??= module.exports
        return Reflect.set(all, name, module)
      },
    },
  )
  const options = { filename: file, async: true, forceTranspile: true, cache }
  const exported = (await jiti.evalModule(source, options)) as Exports
  return exported === untouched && Object.keys(exported).length === 0 ? undefined : exported
}

async function loaderFor(file: string): Promise<Jiti> {
  // With `import`, Node would first scan jiti for its exports, which takes as long as running it.
  const { createJiti }: typeof import('jiti') = createRequire(import.meta.url)('jiti')
  const transform = withStrictImports(createJiti(file, { fsCache: false }).options.transform as Transform)
  const create = async (tsconfigPaths: boolean): Promise<Jiti> =>
    createJiti(file, {
      moduleCache: false,
      // jiti's cache doesn't know of our transform, so a change to that needs a new folder.
      fsCache: join(scratchFolder(file), 'jiti-3'),
      transform,
      interopDefault: false,
      nativeModules: ['robotsmith'],
      jsx: true,
      // A marker for Next's bundler, which throws anywhere else.
      virtualModules: { 'server-only': {} },
      alias: await projectAliases(file, !tsconfigPaths),
      tsconfigPaths,
    })
  // A tsconfig may extend a file that its framework has yet to generate, as SvelteKit's does.
  return create(true).catch(() => create(false))
}
