import { join } from 'node:path'
import { type Diagnostic, finding } from '../diagnostics/diagnostic.js'
import { quote } from '../diagnostics/text.js'
import { basePath } from '../generate/sitemaps.js'
import { announce, type Build, reportFindings } from './build.js'
import { displayPath } from './find-config.js'
import { deliverNoindex, type Output } from './noindex/deliver.js'

/** The last step of a build whose files are on disk: noindex, the checks that need them, and the log line. */
export function finishOutput(build: Build, output: Output, findings: Diagnostic[] = []): void {
  const file = displayPath(join(output.originFolder ?? output.folder, 'robots.txt'))
  const where = build.options.isPerRequest ? 'the route /robots.txt' : file
  reportFindings(build, [
    ...deliverNoindex(build, output),
    ...(output.isFileAtRoot ? [] : underBase(build, where)),
    ...findings,
  ])
  announce(build, where)
}

function underBase({ facts }: Build, where: string): Diagnostic[] {
  const base = basePath(facts.base)
  if (base === '/') return []
  const message = `The site is served under ${quote(base)}, and crawlers won't look for ${base}robots.txt.`
  return [
    finding(
      'file-under-base',
      message,
      `Publish ${where} at the origin's root as /robots.txt, or merge it into the file there.`,
    ),
  ]
}
