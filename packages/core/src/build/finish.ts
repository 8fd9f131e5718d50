import { type Diagnostic, finding } from '../diagnostics/diagnostic.js'
import { quote } from '../diagnostics/text.js'
import { basePath } from '../generate/sitemaps.js'
import { displayPath } from '../load/find-config.js'
import { announce, type Build, reportFindings } from './build.js'
import { deliverNoindex } from './noindex/deliver.js'
import { atOrigin, type Output } from './noindex/output.js'
import { filesIn, isPage, urlsOf } from './output-files.js'
import { checkRoutes, type Routes } from './route-checks.js'

/**
 * The last step of a build whose files are on disk: noindex, the checks that need the files, and the log line.
 * `routes` is what the framework answers besides them.
 */
export function finishOutput(build: Build, output: Output, routes?: Routes): void {
  const file = displayPath(atOrigin(output, 'robots.txt'))
  const where = build.options.isPerRequest ? 'the on-demand route' : file
  const base = basePath(build.facts.base)
  const files = routesOfFiles(output.folder, base)
  const all: Routes = {
    pages: new Set([...files.pages, ...(routes?.pages ?? [])]),
    serves: (path) => output.otherUrls === 'unknown' || files.serves(path) || Boolean(routes?.serves(path)),
  }
  const placing = base === '/' || output.isFileAtRoot ? [] : [underBase(base, where)]
  reportFindings(build, [...deliverNoindex(build, output), ...placing, ...checkRoutes(build, all)])
  announce(build, where)
}

export function routesOfFiles(folder: string, base: string): Routes {
  const names = [...filesIn(folder)]
  const served = new Set(names.flatMap((name) => urlsOf(name, base)))
  return {
    pages: new Set(names.filter(isPage).map((name) => urlsOf(name, base)[0])),
    serves: (path) => served.has(path),
  }
}

function underBase(base: string, where: string): Diagnostic {
  const message = `The site is served under ${quote(base)}, and crawlers won't look for ${base}robots.txt.`
  return finding(
    'file-under-base',
    message,
    `Publish ${where} at the origin's root as /robots.txt, or merge it into the file there.`,
  )
}
