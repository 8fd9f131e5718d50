import { createRequire } from 'node:module'

/** The file that Node would load for a name in `importer`, if it finds one. */
export function resolveFrom(importer: string, name: string): string | undefined {
  try {
    return createRequire(importer).resolve(name)
  } catch {
    return undefined
  }
}
