import { readFileSync } from 'node:fs'
import stripJsonComments from 'strip-json-comments'
import { mistake } from '../diagnostics/diagnostic.js'
import { RobotsError } from '../diagnostics/error.js'
import { quote, reasonOf } from '../diagnostics/text.js'
import { displayPath, isFile } from './files.js'

/** A tool's settings, which may have comments and trailing commas. */
export function readJson<T>(file: string): T {
  try {
    return JSON.parse(stripJsonComments(new TextDecoder().decode(readFileSync(file)), { trailingCommas: true }))
  } catch (error) {
    const message = `${quote(displayPath(file))} could not be read: ${reasonOf(error)}`
    throw new RobotsError([mistake('input-unreadable', message, 'Correct its JSON.')])
  }
}

/** The packages that a package.json depends on. A missing one has none. */
export function dependenciesIn(manifest = ''): string[] {
  const { dependencies, devDependencies } = isFile(manifest) ? readJson<Record<string, object>>(manifest) : {}
  return Object.keys({ ...dependencies, ...devDependencies })
}
