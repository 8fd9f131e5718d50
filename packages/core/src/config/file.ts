import { quote } from '../diagnostics/text.js'
import type { LintSettings } from '../lint/settings.js'
import { isPathOrUrl } from '../protocol/encoding.js'
import type { IndexingRule } from '../protocol/indexing.js'
import { readCleanParam, readLicenses, readUrls } from './directives.js'
import type { Field } from './field.js'
import { readIndexing, readNoindex } from './indexing.js'
import { readLint } from './lint.js'
import { readNames } from './names.js'
import { readTargets, type Targets } from './rule-layers.js'
import type { Expectation, FileConfig } from './types.js'
import type { Placed } from './values.js'

export interface Assertion {
  userAgents: string[]
  url: Placed
  wanted: 'allowed' | 'blocked' | 'indexable'
}

/** The keys of the top level, or of one environment. A key that it leaves out is absent here too. */
export interface FileSettings {
  targets: Targets
  assertions: Assertion[]
  site?: Placed
  sitemaps?: Placed[]
  comment?: string
  cleanParams?: Placed[]
  licenses?: Placed[]
  noindex?: IndexingRule[]
  indexing?: IndexingRule[]
  lint?: LintSettings
}

export function readFileSettings(file: Field<FileConfig>): FileSettings {
  const given = file.value
  const settings: FileSettings = {
    targets: readTargets(file),
    assertions: file.at('expect').items().flatMap(readExpectation),
  }
  const [site] = readUrls(file.at('site'))
  if (site?.value) settings.site = site
  if (given.sitemap !== undefined) settings.sitemaps = readUrls(file.at('sitemap'))
  if (given.comment !== undefined) settings.comment = given.comment
  if (given.cleanParam) settings.cleanParams = file.at('cleanParam').items().map(readCleanParam)
  if (given.license !== undefined) settings.licenses = readLicenses(file.at('license'))
  if (given.noindex !== undefined) settings.noindex = readNoindex(file.at('noindex'))
  if (given.indexing) settings.indexing = readIndexing(file.at('indexing').items(), settings.noindex ?? [])
  if (given.lint) settings.lint = readLint(file.at('lint'))
  return settings
}

function readExpectation(entry: Field<Expectation>): Assertion[] {
  const { userAgent, allowed, blocked, indexable } = entry.value
  const userAgents = userAgent === undefined ? ['*'] : readNames(entry.at('userAgent')).map(({ value }) => value)
  if ((allowed ?? blocked ?? indexable) === undefined)
    return entry.refuse('has nothing to test.', 'Add allowed, blocked or indexable, with paths.')
  return (['allowed', 'blocked', 'indexable'] as const).flatMap((wanted) =>
    entry
      .at(wanted)
      .items()
      .map((item) => {
        const url = item.with(item.value.trim())
        if (!isPathOrUrl(url.value))
          item.refuse(`${quote(item.value)} is neither a path nor a URL.`, 'Start it with "/".', 'path-relative')
        // Whoever expects a page to be indexable means the search engines, which may have groups of their own.
        const engines = wanted === 'indexable' && userAgent === undefined ? ['Googlebot', 'bingbot'] : []
        return { userAgents: [...userAgents, ...engines], url, wanted }
      }),
  )
}
