import { mistake } from '../diagnostics/diagnostic.js'
import { quote } from '../diagnostics/text.js'
import type { LintSettings } from '../lint/settings.js'
import { isPathOrUrl } from '../protocol/encoding.js'
import type { IndexingRule } from '../protocol/indexing.js'
import { readCleanParams, readLicenses, readUrls } from './directives.js'
import { readIndexing, readNoindex } from './indexing.js'
import { readLint } from './lint.js'
import { readNames } from './names.js'
import { readTargets, type Targets } from './rule-layers.js'
import type { Expectation, FileConfig } from './types.js'
import { keyPath, type Placed, placed, type ReportMistake } from './values.js'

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

export function readFileSettings(given: FileConfig, place: string, report: ReportMistake): FileSettings {
  const at = (key: string): string => keyPath(place, key)
  const settings: FileSettings = {
    targets: readTargets(given, place, report),
    assertions: placed<Expectation>(given.expect, at('expect')).flatMap((entry) => readExpectation(entry, report)),
  }
  const [site] = readUrls(placed(given.site, at('site')), report)
  if (site?.value) settings.site = site
  if (given.sitemap !== undefined) settings.sitemaps = readUrls(placed(given.sitemap, at('sitemap')), report)
  if (given.comment !== undefined) settings.comment = given.comment
  if (given.cleanParam !== undefined) settings.cleanParams = readCleanParams(given, place, report)
  if (given.license !== undefined) settings.licenses = readLicenses(given, place, report)
  if (given.noindex !== undefined) settings.noindex = readNoindex(given.noindex, at('noindex'), report)
  if (given.indexing !== undefined)
    settings.indexing = readIndexing(given.indexing, at('indexing'), settings.noindex ?? [], report)
  if (given.lint) settings.lint = readLint(given.lint, at('lint'), report)
  return settings
}

function readExpectation({ value: given, path }: Placed<Expectation>, report: ReportMistake): Assertion[] {
  const userAgents = readNames(given.userAgent ?? '*', `${path}.userAgent`, report).map(({ value }) => value)
  const assertions = (['allowed', 'blocked', 'indexable'] as const).flatMap((key) =>
    placed(given[key], `${path}.${key}`).map(({ value, path }) => {
      const url = value.trim()
      if (!isPathOrUrl(url))
        report(mistake('path-relative', `${quote(value)} is neither a path nor a URL.`, 'Start it with "/".'), path)
      // Whoever expects a page to be indexable means the search engines, which may have groups of their own.
      const engines = key === 'indexable' && given.userAgent === undefined ? ['Googlebot', 'bingbot'] : []
      return { userAgents: [...userAgents, ...engines], url: { value: url, path }, wanted: key }
    }),
  )
  if ((given.allowed ?? given.blocked ?? given.indexable) === undefined)
    report(mistake('invalid-value', 'has nothing to test.', 'Add allowed, blocked or indexable, with paths.'), path)
  return assertions
}
