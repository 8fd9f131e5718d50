import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { type Diagnostic, distinct, finding } from '../../diagnostics/diagnostic.js'
import { stopOnErrors } from '../../diagnostics/error.js'
import { quote } from '../../diagnostics/text.js'
import { basePath } from '../../generate/sitemaps.js'
import { displayPath } from '../../load/files.js'
import type { BuildRecord } from '../../runtime/policy.js'
import type { FolderOutput, Routes } from '../adapter.js'
import { atExit } from '../at-exit.js'
import { checkRoutes } from '../checks/routes.js'
import { type Prepared, report } from '../prepare.js'
import { isPage, routesOfFiles, servedNames } from './files.js'
import { markPages, unreached } from './mark.js'
import { claimFile } from './robots-file.js'

/** Writes the file, marks the pages and checks the result: now, and again as the process exits. */
export function finishFolder(
  prepared: Prepared,
  record: BuildRecord,
  output: FolderOutput,
): { where: string; findings: Diagnostic[] } {
  const { folder, originFolder = folder, copies = [], next } = output
  const isFileServed = prepared.adapter.serves === 'file'
  const where = isFileServed ? displayPath(join(originFolder, 'robots.txt')) : 'the on-demand route'
  const done = new Map<string, string>()
  const claimAll = (isFirstLook: boolean): void =>
    stopOnErrors(distinct([originFolder, ...copies].flatMap((each) => claimFile(prepared, output, each, isFirstLook))))
  const markAndCheck = (seen: FolderOutput, names: string[]): Diagnostic[] => {
    for (const copy of copies)
      markPages(prepared, record, { ...seen, folder: copy, originFolder: copy }, servedNames(copy), done)
    const routes = routesOf(seen, names, basePath(prepared.facts.base))
    return [...markPages(prepared, record, seen, names, done), ...checkRoutes(prepared, routes)]
  }

  claimAll(true)
  const names = servedNames(folder)
  const found = markAndCheck(output, names)
  // Pages that are still to come may settle these.
  const findings = report(prepared, [
    ...(next === 'more-pages' ? [] : found),
    ...underBase(prepared, output, where),
    ...(output.findings ?? []),
  ])

  if (next !== 'watching')
    atExit(originFolder, (hasFailed) => {
      if (!existsSync(folder)) return
      claimAll(false)
      if (hasFailed) return
      const now = servedNames(folder)
      const told = new Set(next === 'more-pages' ? [] : found.map(({ message }) => message))
      const late = markAndCheck(withLatePages(output, names, now), now)
      report(prepared, [...late.filter(({ message }) => !told.has(message)), ...unreached(prepared, record, output)])
    })
  return { where, findings }
}

/** What the output turns out to be, where a later step has written pages. */
function withLatePages(output: FolderOutput, before: string[], now: string[]): FolderOutput {
  const known = new Set(before)
  const late = now.filter((name) => isPage(name) && !known.has(name))
  if (late.length === 0) return output
  // A prerendered site has a page for each route. A copy of an app's index.html, as a platform's fallback, isn't one.
  const isPrerendered = output.next === 'more-pages' && late.some((name) => !/^(200|404)\.html$/.test(name))
  // A route with a parameter is often left to the browser all the same.
  const otherUrls = isPrerendered ? (output.otherUrls === 'app' ? 'maybe-app' : 'missing') : output.otherUrls
  // They may have been made from a page that we had marked.
  return { ...output, history: 'reused', otherUrls }
}

/** What the framework answers, with the folder's own files. */
function routesOf({ otherUrls, routes }: FolderOutput, names: string[], base: string): Routes {
  const files = routesOfFiles(names, base)
  return {
    ...routes,
    pages: new Set([...files.pages, ...(routes?.pages ?? [])]),
    resources: [...(routes?.resources ?? []), ...(files.resources ?? [])],
    serves: (path) => otherUrls === 'unknown' || files.serves(path) || Boolean(routes?.serves(path)),
  }
}

function underBase({ facts, file }: Prepared, { isFileAtRoot }: FolderOutput, where: string): Diagnostic[] {
  const base = basePath(facts.base)
  if (base === '/' || isFileAtRoot) return []
  const message = `The site is served under ${quote(base)}, and crawlers won't look for ${base}robots.txt.`
  const hint =
    file.environment.access === 'public'
      ? `Merge the rules of ${where} into the /robots.txt at the root of the domain, or publish it there if there is none.`
      : `Its pages are marked noindex instead. Don't publish this file at the root, where it would close the whole domain.`
  return [finding('file-under-base', message, hint)]
}
