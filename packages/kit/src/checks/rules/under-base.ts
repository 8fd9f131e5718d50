import { join } from 'node:path'
import type { Environment } from '@robotsmith/core/config'
import { type Diagnostic, finding, quote } from '@robotsmith/core/diagnostics'
import { displayPath } from '../../files/paths.js'
import type { Folder } from '../../site/site.js'

export function underBase({ access }: Environment, base: string, { path, originPath }: Folder): Diagnostic[] {
  if (base === '/' || originPath) return []
  const message = `The site is served under ${quote(base)}, and crawlers won't look for ${base}robots.txt.`
  const hint =
    access === 'public'
      ? `Merge the rules of ${displayPath(join(path, 'robots.txt'))} into the /robots.txt at the root of the domain, or publish it there if there is none.`
      : `Its pages are marked noindex instead. Don't publish this file at the root, where it would close the whole domain.`
  return [finding('file-under-base', message, hint)]
}
