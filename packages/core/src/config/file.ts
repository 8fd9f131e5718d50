import { CHECKS, LINT_RULES } from '../diagnostics/codes.js'
import { type LintSettings, mistake } from '../diagnostics/diagnostic.js'
import { suggest } from '../diagnostics/suggest.js'
import { quote } from '../diagnostics/text.js'
import { isPathOrUrl } from '../protocol/encoding.js'
import type { IndexingRule } from '../protocol/indexing.js'
import { readCleanParams, readLicenses, readUrls } from './directives.js'
import { readIndexing, readNoindex } from './indexing.js'
import { readNames } from './names.js'
import { readTargets, type Targets } from './rule-layers.js'
import type { Expectation, FileConfig } from './types.js'
import { definedEntries, keyPath, type Placed, placed, type Report } from './values.js'

export interface Assertion {
  userAgents: string[]
  url: Placed
  wanted: 'allowed' | 'blocked' | 'indexable'
}

/** What the top level, or one environment, states. A key that it leaves out is absent here too. */
export interface Stated {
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

export function readFile(given: FileConfig, place: string, report: Report): Stated {
  const at = (key: string): string => keyPath(place, key)
  const stated: Stated = {
    targets: readTargets(given, place, report),
    assertions: placed<Expectation>(given.expect, at('expect')).flatMap((entry) => readExpectation(entry, report)),
  }
  const [site] = readUrls(placed(given.site, at('site')), report)
  if (site?.value) stated.site = site
  if (given.sitemap !== undefined) stated.sitemaps = readUrls(placed(given.sitemap, at('sitemap')), report)
  if (given.comment !== undefined) stated.comment = given.comment
  if (given.cleanParam !== undefined) stated.cleanParams = readCleanParams(given, place, report)
  if (given.license !== undefined) stated.licenses = readLicenses(given, place, report)
  if (given.noindex !== undefined) stated.noindex = readNoindex(given.noindex, at('noindex'), report)
  if (given.indexing !== undefined)
    stated.indexing = readIndexing(given.indexing, at('indexing'), stated.noindex ?? [], report)
  if (given.lint) {
    stated.lint = given.lint
    const codes = Object.keys({ ...LINT_RULES, ...CHECKS })
    for (const [code] of definedEntries(given.lint).filter(([code]) => !codes.includes(code)))
      report(mistake('unknown-key', 'is not the code of any check.', suggest(code, codes)), keyPath(at('lint'), code))
  }
  return stated
}

function readExpectation({ value: given, path }: Placed<Expectation>, report: Report): Assertion[] {
  const userAgents = readNames(given.userAgent ?? '*', `${path}.userAgent`, report).map(({ value }) => value)
  const assertions = (['allowed', 'blocked', 'indexable'] as const).flatMap((key) =>
    placed(given[key], `${path}.${key}`).map(({ value, path }) => {
      const url = value.trim()
      if (!isPathOrUrl(url))
        report(mistake('path-relative', `${quote(value)} is neither a path nor a URL.`, 'Start it with "/".'), path)
      return { userAgents, url: { value: url, path }, wanted: key }
    }),
  )
  if ((given.allowed ?? given.blocked ?? given.indexable) === undefined)
    report(mistake('invalid-value', 'has nothing to test.', 'Add allowed, blocked or indexable, with paths.'), path)
  return assertions
}
