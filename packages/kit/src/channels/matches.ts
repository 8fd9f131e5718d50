// Which built files each indexing rule matches.
import { addTo } from '@robotsmith/core/collections'
import {
  dependsOnQuery,
  groupByKind,
  type IndexingRule,
  indexingMatcher,
  matchesEverything,
  namesQuery,
  pathPartOf,
} from '@robotsmith/core/protocol'
import { type BuiltFile, isContent } from '../files/built.js'
import type { Folder } from '../site/site.js'

export interface StaticSite extends Pick<Folder, 'appPage' | 'appRoutes'> {
  files: BuiltFile[]
  base: string
  /** What answers a URL that has no file: an app's page, a server that sends our rules, or one that doesn't. */
  fallback?: Folder['fallback'] | 'our-server'
  /** A file's kind by its content. It reads the file, so it is asked only about those that a rule matches. */
  kindByContent(file: BuiltFile): BuiltFile['kind']
}

/** A rule, and the built files that it holds for, with some query or with none. */
export interface Match {
  rule: IndexingRule
  pages: BuiltFile[]
  /** The files that can't hold a tag. */
  files: BuiltFile[]
  /** The rule's path is the whole site's, though it may have exceptions. */
  isSiteWide: boolean
}

export const isForEveryUrl = ({ rule, isSiteWide }: Match): boolean => isSiteWide && !rule.except

export const isForWholeSite = ({ pattern }: IndexingRule, base: string): boolean =>
  matchesEverything(pattern) || pattern === base

/** `appPages` count as pages, whatever they hold. */
export function matchRules(all: IndexingRule[], site: StaticSite, appPages: BuiltFile[]): Match[] {
  const rules = groupByKind(all).flatMap((kind) => kind.find((rule) => isForWholeSite(rule, site.base)) ?? kind)
  const contentByRule = filesByRule(rules, site.files.filter(isContent))
  const matches = rules.map((rule): Match => {
    const match: Match = { rule, pages: [], files: [], isSiteWide: isForWholeSite(rule, site.base) }
    for (const file of contentByRule.get(rule) ?? []) {
      // A fragment can have the tag of a rule for every URL, since each page that includes it has that too.
      const isSurelyPage = file.kind === 'page' && (isForEveryUrl(match) || appPages.includes(file))
      const kind = isSurelyPage ? 'page' : site.kindByContent(file)
      if (kind !== 'data') match[kind === 'page' ? 'pages' : 'files'].push(file)
    }
    return match
  })

  // A rule for pages passes over the code and data that they load. One that matches no page must be meant for those.
  const pageless = matches.filter(({ pages, isSiteWide }) => pages.length === 0 && !isSiteWide)
  const othersByRule = filesByRule(
    pageless.map(({ rule }) => rule),
    site.files.filter(({ kind }) => kind !== 'page' && kind !== 'setting'),
  )
  for (const { rule, files } of pageless)
    for (const file of othersByRule.get(rule) ?? [])
      if (!isContent({ kind: site.kindByContent(file) })) files.push(file)
  return matches
}

/** A file that several rules of one kind match may be listed for only one of them. */
export function filesByRule(rules: IndexingRule[], files: BuiltFile[]): Map<IndexingRule, BuiltFile[]> {
  const matched = new Map<IndexingRule, BuiltFile[]>()
  // A longer rule hides a shorter one of its kind from the matcher, so the rest are tried again without it.
  for (let left = rules.filter((rule) => !dependsOnQuery(rule)); left.length > 0; ) {
    const rulesAt = indexingMatcher(left)
    for (const file of files) for (const rule of rulesAt(file.urls)) addTo(matched, rule, file)
    const rest = left.filter((rule) => !matched.has(rule))
    left = rest.length < left.length ? rest : []
  }
  for (const rule of rules.filter(dependsOnQuery)) {
    const except = rule.except?.filter((pattern) => !namesQuery(pattern))
    const rulesAt = indexingMatcher([{ ...rule, pattern: pathPartOf(rule.pattern), except }])
    for (const file of files) if (rulesAt(file.urls).length > 0) addTo(matched, rule, file)
  }
  return matched
}
