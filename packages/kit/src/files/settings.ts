import { readFileSync } from 'node:fs'
import { errorOf, quote, reasonOf } from '@robotsmith/core/diagnostics'
import stripJsonComments from 'strip-json-comments'
import { parseToml } from './parsers.js'
import { displayPath, isFile } from './paths.js'

/** A tool's settings, which may have comments and trailing commas. */
export const readJson = <T>(file: string): T =>
  readSettings(file, (text) => JSON.parse(stripJsonComments(text, { trailingCommas: true })))

export const readToml = <T>(file: string): T => readSettings(file, parseToml) as T

function readSettings<T>(file: string, parse: (text: string) => T): T {
  try {
    return parse(new TextDecoder().decode(readFileSync(file)))
  } catch (error) {
    const message = `${quote(displayPath(file))} could not be read: ${reasonOf(error)}`
    throw errorOf('input-unreadable', message, 'Correct its syntax.')
  }
}

/** The packages that a package.json depends on. A missing one has none. */
export function dependenciesIn(manifest = ''): string[] {
  const { dependencies, devDependencies } = isFile(manifest) ? readJson<Record<string, object>>(manifest) : {}
  return Object.keys({ ...dependencies, ...devDependencies })
}
