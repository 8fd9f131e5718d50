import { existsSync } from 'node:fs'
import { basename, dirname, join, resolve } from 'node:path'
import type { TsConfigJson } from 'get-tsconfig'
import { entriesMatching, findUp, isFile } from './files.js'
import { readJson } from './json.js'

/**
 * The project's aliases that jiti doesn't find by itself: those of jsconfig.json, of a tsconfig's references, and,
 * with `isTsconfigUnread`, of a tsconfig that extends a file that has yet to be generated.
 */
export async function projectAliases(file: string, isTsconfigUnread: boolean): Promise<Record<string, string>> {
  const [nearest] = findUp(dirname(file), 'tsconfig.json', 'jsconfig.json')
  if (!nearest) return {}
  const referenced = (settingsIn(nearest).references ?? [])
    .map(({ path }) => resolve(dirname(nearest), path))
    .map((path) => (isFile(path) ? path : join(path, 'tsconfig.json')))
  const own = isTsconfigUnread || basename(nearest) === 'jsconfig.json' ? [nearest] : []
  const all = await Promise.all([...own, ...referenced].filter(isFile).map(aliasesIn))
  // The first to name an alias wins.
  return Object.fromEntries(all.reverse().flat())
}

/** A file that is broken stands in the way only of a config that needs its aliases. */
function settingsIn(file: string): TsConfigJson {
  try {
    return readJson(file)
  } catch {
    return {}
  }
}

async function aliasesIn(path: string): Promise<[string, string][]> {
  const { createPathsMatcher, parseTsconfig } = await import('get-tsconfig')
  let config: TsConfigJson
  try {
    config = parseTsconfig(path)
  } catch {
    config = settingsIn(path)
  }
  const { paths = {}, baseUrl } = config.compilerOptions ?? {}
  const targetsOf = createPathsMatcher({ path, config })
  const folders = baseUrl ? entriesMatching(resolve(dirname(path), baseUrl), /^(?!node_modules$)[^.]+$/) : []
  const named = Object.keys(paths).flatMap((key): [string, string][] => {
    const alias = key.replace(/\*$/, '')
    const targets = (alias && targetsOf?.(key)?.map((target) => target.replace(/\*$/, ''))) || []
    const target = targets.find(existsSync) ?? targets[0]
    return target ? [[alias, target]] : []
  })
  return [...folders.map((folder): [string, string] => [`${basename(folder)}/`, folder]), ...named]
}
