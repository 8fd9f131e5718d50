import { noindexUrlHint } from '../lint/path-hints.js'
import type { IndexingRule } from '../protocol/indexing.js'
import { placeOf, readRules } from './rule-layers.js'
import type { FileConfig } from './types.js'
import type { Report } from './values.js'

export const noindexOfAll = (path: string): IndexingRule => ({ pattern: '/', directives: ['noindex'], path })

export function readNoindex(given: FileConfig['noindex'], place: string, report: Report): IndexingRule[] {
  if (typeof given === 'boolean') return given ? [noindexOfAll(place)] : []
  return readRules('disallow', given, place, report, noindexUrlHint).map((rule) => ({
    pattern: rule.pattern,
    directives: ['noindex'],
    path: placeOf(rule),
  }))
}
