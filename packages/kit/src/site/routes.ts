import type { BuiltFile } from '../files/built.js'
import { uncompressedName } from '../files/compression.js'

/** What a framework knows of the URLs that it answers. Paths are encoded, and start at the origin. */
export interface Routes {
  /** Pages that are served at exactly this path. */
  pages: ReadonlySet<string>
  /** Further pages, which may have parameters, as in `/[locale]/posts/[id]`. */
  templates?: readonly string[]
  /** Files and routes that are not pages, written in the same way. */
  resources?: readonly string[]
  /** The locales that the framework's config puts in front of paths. */
  locales?: readonly string[]
  /** Whether a file, or code that could make one, answers a path. */
  serves(path: string): boolean
}

/** What some files answer, together with what a framework does. */
export function routesOfFiles(files: BuiltFile[], routes?: Routes): Routes {
  const urlsWhere = (isPageWanted: boolean): string[] =>
    files.filter(({ kind }) => (kind === 'page') === isPageWanted).map(({ urls }) => urls[0])
  return {
    ...routes,
    pages: new Set([...urlsWhere(true), ...(routes?.pages ?? [])]),
    resources: [...(routes?.resources ?? []), ...urlsWhere(false)],
    serves: (path) =>
      files.some(({ urls }) => urls.includes(path) || urls.includes(uncompressedName(path))) ||
      Boolean(routes?.serves(path)),
  }
}
