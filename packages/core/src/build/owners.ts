import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import { type Diagnostic, mistake } from '../diagnostics/diagnostic.js'
import { displayPath, isFile } from '../load/find-config.js'

/** The paths of a folder's entries whose names match. A missing folder has none. */
export function entriesMatching(folder: string, name: RegExp): string[] {
  try {
    return readdirSync(folder)
      .filter((entry) => name.test(entry))
      .map((entry) => join(folder, entry))
  } catch {
    return []
  }
}

/** Something else makes /robots.txt, and which of the two wins would be luck. */
export function secondOwner(owner: string, wayOut: string): Diagnostic {
  return mistake('second-owner', `${owner} also makes /robots.txt.`, wayOut)
}

export function staticOwners(folder: string): Diagnostic[] {
  return entriesMatching(folder, /^robots\.txt$/i)
    .filter(isFile)
    .map(displayPath)
    .map((file) =>
      secondOwner(file, `Delete it once its rules are in your config. "npx robotsmith import ${file}" prints them.`),
    )
}

export function routeOwner(route: string): Diagnostic {
  const command = 'npx robotsmith import https://<your site>/robots.txt'
  return secondOwner(route, `Remove it once its rules are in your config. "${command}" prints them.`)
}
