import { type Diagnostic, mistake, quote } from '@robotsmith/core/diagnostics'
import type { Generated } from '@robotsmith/core/generate'
import { pathOf } from '@robotsmith/core/protocol'
import { urlsOf } from '../../files/built.js'
import { displayPath } from '../../files/paths.js'
import { attempt, type CheckedSite } from '../site.js'
import { type Files, fileAt, ownTags } from '../sources/folder.js'

/** A page may have a noindex of its own, where the config counts on its being listed. */
export function unmetExpectations(site: CheckedSite, { file }: Generated, files: Files): Diagnostic[] {
  return file.environment.assertions.flatMap(({ wanted, url, userAgents }) => {
    const path = pathOf(url.value).replace(/\?.*/, '')
    const found = fileAt(files, site.base, path)
    const name = found && urlsOf(found, site.base).includes(path) ? found : files.appPage
    if (wanted !== 'indexable' || !name || !files.pages.has(name)) return []
    const isFor = (crawler: string): boolean =>
      /^(google|bing)bot$/.test(crawler) &&
      userAgents.some((each) => /^[*@]/.test(each) || each.toLowerCase().startsWith(crawler))
    if (!attempt(site, path, () => ownTags(files, name))?.some(({ userAgent }) => !userAgent || isFor(userAgent)))
      return []
    const message = `${quote(url.value)} is not indexable: ${quote(displayPath(files.pathOf(name)))} has a noindex of its own.`
    return mistake('expect-failed', message, 'Remove the robots meta tag from that page, or from its layout.', {
      path: url.path,
    })
  })
}
