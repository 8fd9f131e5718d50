// Separates a build's own variables from those of `.env` files. Only the first kind can be a platform's word:
// `vercel env pull` writes VERCEL_ENV=development to a laptop's file, and frameworks copy that into `process.env`.
import { isInCi, isOn, reader, type Variables } from '@robotsmith/core/environment'
import {
  type DotenvFile,
  type DotenvSource,
  pathsCopiedByNx,
  readDotenvFiles,
  readFilesAround,
} from './dotenv-files.js'
import { loadByFramework } from './dotenv-loaders.js'
import { withHiddenVariables } from './vite-plus.js'

export interface SplitVariables {
  /** The process's own, which are the only ones that a platform can have set. */
  env: Variables
  dotenv: Variables
  /** The variables of each file that may have been copied into the process. */
  dotenvFiles?: Variables[]
  /** The file that gives a variable of `dotenv` its value. */
  fileOf?(name: string): string | undefined
}

/** Reads the `.env` files of the site in `root`, and separates their variables from the process's own. */
export async function readVariables(
  processEnv: Variables,
  root: string,
  source?: DotenvSource,
): Promise<SplitVariables> {
  const given = withHiddenVariables(processEnv)
  const files = source ? await readDotenvFiles(source, given) : []
  // They only keep a laptop's APP_ENV=development from counting, which it does nowhere but in CI.
  const around = isInCi(given) ? await readFilesAround([root, '.']) : []
  const dotenvFiles = [...files, ...around].map(({ variables }) => variables)
  if (!source || files.length === 0) return { env: given, dotenv: {}, dotenvFiles }

  const env = Object.fromEntries(Object.entries(given).filter(([name]) => !isCopied(name, given, files, source)))
  const written: Variables = Object.assign({}, ...files.map(({ variables }) => variables))
  // A loader may miss a line after a BOM, or a whole file in UTF-16. A plain ROBOTS_ENV must count all the same.
  const isPlainSetting = (name: string): boolean => name === 'ROBOTS_ENV' && !written[name]?.includes('$')
  const names = Object.keys(written).filter((name) => !(name in env) && !isPlainSetting(name))
  const { framework, loaded } = source
  const dotenv = { ...written }
  if (framework && names.length > 0) {
    const filledIn = loaded ? given : await loadByFramework(framework, root, { ...source, names, env: { ...env } })
    for (const name of names) dotenv[name] = filledIn[name] ?? written[name]
  }
  return { env, dotenv, dotenvFiles, fileOf: (name) => files.findLast(({ variables }) => name in variables)?.path }
}

/** Whether the process has a variable only because something copied it from one of the files. */
function isCopied(name: string, given: Variables, files: DotenvFile[], source: DotenvSource): boolean {
  const values = files.flatMap(({ variables }) => variables[name] ?? [])
  if (values.length === 0) return false
  const hasValueOfFile = values.some((value) => value === given[name])
  const { framework, folder, loadedOver: before = given } = source

  if (before !== 'unknown' && before[name] === undefined) {
    // It turned up after the process started. Next and Nuxt always copy, but under Vite a script may have set it.
    const alwaysCopies = framework === 'next' || framework === 'nuxt'
    return alwaysCopies || hasValueOfFile || values.some((value) => value.includes('$'))
  }
  // We didn't see the copying, so only the value tells. In CI, it may still be the platform's own.
  const mayBeCopied = before === 'unknown' || pathsCopiedByNx(given, folder).length > 0
  return mayBeCopied && hasValueOfFile && !isOn(reader(given)('CI'))
}
