// Which `.env` files a build has, and what is written in them.
import { readFileSync } from 'node:fs'
import { resolve } from 'node:path'
import type { Variables } from '@robotsmith/core/environment'
import { findUp, isFile } from '../files/paths.js'
import type { DotenvLoader } from './dotenv-loaders.js'

export interface DotenvSource {
  folder: string
  /** Names the files `.env.<mode>` and `.env.<mode>.local`. */
  mode: string
  /** Whose loader gives the values. Without one, they count as they are written. */
  framework?: DotenvLoader
  /** The files that the framework has loaded into the process's variables already, where those stay up to date. */
  loaded?: string[]
  /** Where the files may have been copied into the process's variables: what those were before, if that is known. */
  loadedOver?: Variables | 'unknown'
}

export interface DotenvFile {
  path: string
  /** As they are written, with no `$NAME` filled in. */
  variables: Variables
}

/** The files that the framework looks for. A later one wins. */
export function dotenvPaths({ folder, mode, framework, loaded }: DotenvSource, env: Variables): string[] {
  const inFolder = (...names: string[]): string[] => names.map((name) => resolve(folder, name))
  if (framework === 'nuxt') return inFolder(...(loaded ?? ['.env']))
  if (framework !== 'next') return inFolder('.env', '.env.local', `.env.${mode}`, `.env.${mode}.local`)
  if (env.NODE_ENV === 'test') return inFolder('.env', '.env.test', '.env.test.local')
  return inFolder('.env', `.env.${mode}`, '.env.local', `.env.${mode}.local`)
}

/** Nx copies the files of the workspace and of the project into a task. */
export function pathsCopiedByNx({ NX_TASK_HASH, NX_WORKSPACE_ROOT }: Variables, project: string): string[] {
  if (!NX_TASK_HASH || !NX_WORKSPACE_ROOT) return []
  return [NX_WORKSPACE_ROOT, project].flatMap((folder) => [resolve(folder, '.env'), resolve(folder, '.env.local')])
}

/** The files that count in a build. A later one wins. */
export async function readDotenvFiles(source: DotenvSource, env: Variables): Promise<DotenvFile[]> {
  const ofFramework = dotenvPaths(source, env)
  const paths = [...pathsCopiedByNx(env, source.folder).filter((path) => !ofFramework.includes(path)), ...ofFramework]
  const files = await readAll(paths)
  if (source.framework !== 'nuxt') return files

  // Nuxt reads only .env, but a ROBOTS_ENV in the other usual files can only be meant for us.
  const usual = dotenvPaths({ ...source, framework: undefined }, env).filter((path) => !paths.includes(path))
  for (const { path, variables } of await readAll(usual))
    if (variables.ROBOTS_ENV) files.push({ path, variables: { ROBOTS_ENV: variables.ROBOTS_ENV } })
  return files
}

/** The files that a tool such as dotenv may have copied into the process, as from the top of a monorepo. */
export const readFilesAround = (folders: string[]): Promise<DotenvFile[]> =>
  readAll([...new Set(folders.flatMap((folder) => findUp(resolve(folder), '.env', '.env.local')))])
    // A file above the project may be another user's.
    .catch(() => [])

/** Windows PowerShell saves the output of ">" as UTF-16. */
const ENCODING_BY_FIRST_BYTE: Record<number, string> = { 255: 'utf-16le', 254: 'utf-16be' }

const readAll = (paths: string[]): Promise<DotenvFile[]> => Promise.all(paths.filter(isFile).map(readDotenvFile))

async function readDotenvFile(path: string): Promise<DotenvFile> {
  // Not Node's parseEnv: in Node 20 it loses the line after one that has only spaces.
  const { default: dotenv } = await import('dotenv')
  const bytes = readFileSync(path)
  return { path, variables: dotenv.parse(new TextDecoder(ENCODING_BY_FIRST_BYTE[bytes[0] ?? 0]).decode(bytes)) }
}
