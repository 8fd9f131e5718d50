import { addTo } from '../../collections.js'
import { groupByKind, type IndexingRule, indexingMatcher, isNoindex, keyOf } from '../../protocol/indexing.js'
import { matchesEverything } from '../../protocol/pattern.js'
import { endsOf } from '../../protocol/pattern-relations.js'
import { type BuiltFile, isListable } from '../static/files.js'
import type { Need, Refusal } from './planner.js'

export const SAME_FOR_EVERY_QUERY: Refusal = {
  reason: `a built page is the same file whatever its query is, so one query can't be marked`,
  fix: 'Remove this rule, and give those pages a canonical link instead',
}

/** What answers a URL that has no file: nothing, the app's index.html, a server that sends our rules, or one that doesn't. */
type OtherUrls = 'missing' | 'app' | 'server' | 'unknown'

export interface StaticSite {
  files: BuiltFile[]
  base: string
  otherUrls: OtherUrls
}

/** Only a rule that takes a URL out of the results matters for a file that is no page. */
const isForFiles = (rule: IndexingRule): boolean =>
  isNoindex(rule) || rule.directives.some((directive) => keyOf(directive) === 'unavailable_after')

const hasQuery = ({ pattern }: IndexingRule): boolean => pattern.includes('?')

/** What rules ask of a built folder, and the rules that match nothing in it. */
export function needsOf(all: IndexingRule[], site: StaticSite): { needs: Need[]; unmatched: IndexingRule[] } {
  const { base, otherUrls } = site
  const files = site.files.filter(({ kind }) => kind !== 'supporting')
  const isForAll = ({ pattern }: IndexingRule): boolean => matchesEverything(pattern) || pattern === base
  const rules = groupByKind(all).flatMap((kind) => kind.find(isForAll) ?? kind)
  const matched = filesByRule(rules, files)
  const needs: Need[] = []
  const unmatched: IndexingRule[] = []

  for (const rule of rules) {
    const own = matched.get(rule) ?? []
    if (rule.host && otherUrls !== 'unknown') {
      const listable = own.filter(isListable)
      needs.push({ rule, target: 'mirror', files: listable, isOptional: listable.length === 0 })
      continue
    }
    // The app's index.html answers every route, so a tag there would be for them all.
    const pages = own.filter(
      ({ name, kind }) => kind === 'page' && (otherUrls !== 'app' || name !== 'index.html' || isForAll(rule)),
    )
    const others = isForFiles(rule) ? own.filter(({ kind }) => kind !== 'page') : []
    // A rule for the whole site is about its pages and documents. Images get it where that is easy.
    const required = isForAll(rule) ? others.filter(isListable) : others

    if (pages.length > 0) needs.push({ rule, target: 'pages', files: pages })
    if (required.length > 0) needs.push({ rule, target: 'files', files: required })
    else if (isForAll(rule) && isForFiles(rule)) needs.push({ rule, target: 'files', files: [], isOptional: true })

    if (otherUrls === 'unknown') needs.push({ rule, target: 'server', files: [] })
    else if (hasQuery(rule)) {
      if (otherUrls !== 'server' || reachesPage(rule, files)) needs.push({ rule, target: 'pages', files: [] })
    } else if (otherUrls === 'app' && !isForAll(rule))
      needs.push({ rule, target: 'app-routes', files: [], isOptional: namesBuiltFiles(rule, pages, own) })
    else if (otherUrls === 'missing' && own.length === 0 && !isForAll(rule)) unmatched.push(rule)
  }
  return { needs, unmatched }
}

/** A longer rule hides a shorter one of its kind from the matcher, so the rest are tried again without it. */
function filesByRule(rules: IndexingRule[], files: BuiltFile[]): Map<IndexingRule, BuiltFile[]> {
  const matched = new Map<IndexingRule, BuiltFile[]>()
  for (let left = rules; left.length > 0; ) {
    const rulesAt = indexingMatcher(left)
    for (const file of files) for (const rule of new Set(file.urls.flatMap(rulesAt))) addTo(matched, rule, file)
    const rest = left.filter((rule) => !matched.has(rule))
    left = rest.length < left.length ? rest : []
  }
  return matched
}

/** Whether a rule is plainly about what was built, as `/thanks` is about thanks.html and `/*.pdf` about documents. */
function namesBuiltFiles({ pattern }: IndexingRule, pages: BuiltFile[], matched: BuiltFile[]): boolean {
  const { head, tail } = endsOf(pattern)
  if (/\.\w+\$?$/.test(pattern)) return matched.some(({ name }) => name !== 'index.html')
  return !tail && pages.some(({ urls }) => urls.includes(head))
}

/** Whether a rule with a query is for a page that was built. */
function reachesPage(rule: IndexingRule, files: BuiltFile[]): boolean {
  const rulesAt = indexingMatcher([{ ...rule, pattern: `${rule.pattern.split('?')[0]}$` }])
  return files.some(({ kind, urls }) => kind === 'page' && urls.flatMap(rulesAt).length > 0)
}
