import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { isOn, reader, type Variables } from '../environment/platforms.js'
import { entriesMatching, isFile } from './files.js'

export interface DotenvSource {
  folder: string
  /** Names the files `.env.<mode>` and `.env.<mode>.local`. */
  mode: string
  /** Where the framework has copied the files into the process's variables: what those were before, if it can tell. */
  loadedOver?: Variables | 'unknown'
}

export interface SplitVariables {
  /** The process's own, which alone are a platform's word. */
  env: Variables
  dotenv: Variables
  /** The file that gives a variable of `dotenv` its value. */
  fileOf?(name: string): string | undefined
}

/** Reads the `.env` files, and parts their variables from the process's own. */
export async function readVariables(given: Variables, source: DotenvSource | undefined): Promise<SplitVariables> {
  if (!source) return { env: given, dotenv: {} }
  // Nx copies the files of the workspace and the project into a task.
  const nxRoot = given.NX_TASK_HASH && given.NX_WORKSPACE_ROOT
  const { loadedOver = nxRoot ? 'unknown' : undefined } = source
  const files = [...(nxRoot ? [join(nxRoot, '.env'), join(nxRoot, '.env.local')] : []), ...filesOf(source)].filter(
    isFile,
  )
  if (files.length === 0) return { env: given, dotenv: {} }

  const [{ default: dotenvParser }, { expand }] = await Promise.all([import('dotenv'), import('dotenv-expand')])
  const layers = files.map((file) => dotenvParser.parse(textOf(file)))
  const isCopied = (name: string): boolean =>
    typeof loadedOver === 'object' && !nxRoot
      ? loadedOver[name] === undefined && layers.some((layer) => name in layer)
      : // In CI, a variable that has a file's value may still be the platform's own.
        Boolean(loadedOver) && !isOn(reader(given)('CI')) && layers.some((layer) => layer[name] === given[name])
  const env = Object.fromEntries(Object.entries(given).filter(([name]) => !isCopied(name)))

  const all: Record<string, string> = Object.assign({}, ...layers)
  // Values are expanded in order, and a line may refer to a later one, so the plain ones go first.
  const parsed = { ...Object.fromEntries(Object.entries(all).filter(([, value]) => !value.includes('$'))), ...all }
  // The expansion puts the process's own value in place of a file's.
  const overridden = Object.entries(parsed).filter(([name]) => name in env)
  expand({ parsed, processEnv: { ...env } as Record<string, string> })
  const fileOf = (name: string): string | undefined => files[layers.findLastIndex((layer) => name in layer)]
  return { env, dotenv: { ...parsed, ...Object.fromEntries(overridden) }, fileOf }
}

/** A later file wins. Next puts `.env.local` after the mode's file, and Vite before it. */
function filesOf({ folder, mode }: DotenvSource): string[] {
  const middle = ['.env.local', `.env.${mode}`]
  if (entriesMatching(folder, /^next\.config\./).length > 0) middle.reverse()
  return ['.env', ...middle, `.env.${mode}.local`].map((name) => join(folder, name))
}

/** Windows PowerShell saves the output of ">" as UTF-16. */
const BY_FIRST_BYTE: Record<number, string> = { 255: 'utf-16le', 254: 'utf-16be' }

function textOf(file: string): string {
  const bytes = readFileSync(file)
  return new TextDecoder(BY_FIRST_BYTE[bytes[0] ?? 0]).decode(bytes)
}
