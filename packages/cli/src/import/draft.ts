import { groupBy, isNew, remembering } from '@robotsmith/core/collections'
import { readPattern } from '@robotsmith/core/config'
import { findCrawler } from '@robotsmith/core/crawlers'
import {
  type CrawlerRules,
  canonicalLine,
  closesEverything,
  type Directive,
  encodePattern,
  isClosing,
  listItems,
  listPath,
  MAX_FILE_BYTES,
  namesOf,
  type Reading,
  type Rule,
  ruleText,
  SIGNAL_VALUES,
  USAGE_VALUES,
} from '@robotsmith/core/protocol'
import type { EffectiveLines } from './effective-lines.js'
import { addedAllow, rulesOnTop } from './inherit.js'

/** A value of the config, with the lines of the file whose comments belong above it. */
export class Commented {
  readonly value: Draft
  readonly lines: number[]

  constructor(value: Draft, lines: number[]) {
    this.value = value
    this.lines = lines
  }
}

export type Draft = string | number | boolean | undefined | Commented | Draft[] | { [key: string]: Draft }

type Agent = { name: string; line: number }

/** Each group that inherits repeats or cancels every shared rule, and no more rules than this fit in a file. */
const MOST_RULES = MAX_FILE_BYTES / 'Allow: /\n'.length

/**
 * A build stops for a config that shuts out Google or Bing. A file that picks its crawlers means that, but one that is
 * closed to all may be a staging site's, so there the user has to say.
 */
function lintOf({ match }: Reading): Draft {
  const isOpenTo = (name: string): boolean => match(name, '/').allowed
  const isMeant = !['Googlebot', 'bingbot'].every(isOpenTo) && ['*', 'Googlebot', 'bingbot'].some(isOpenTo)
  return isMeant ? { 'search-blocked': 'warning' } : undefined
}

/** A config for the file. Groups inherit, except those whose lower-case name needs `inherit: false`. */
export function draftConfig(file: Reading, effective: EffectiveLines, standsAlone: (name: string) => boolean): Draft {
  const everyone = file.obeyedBy('*')
  const shared = { rules: rulesOf(everyone), directives: directivesOf(everyone) }
  const sets = alikeCrawlersIn(file)
  const canInherit = sets.length * shared.rules.length <= MOST_RULES
  const block: Commented[] = []
  const groups: Draft[] = []

  for (const names of sets) {
    const obeyed = file.obeyedBy(names[0].name)
    const parent = parentOf(file, names[0].name)
    const isClosed = closesEverything(obeyed.rules)
    const isAlone = (!canInherit && !isClosed) || names.some(({ name }) => standsAlone(name.toLowerCase()))
    const inheritedLines = new Set(isAlone ? [] : directivesOf(parent).map(lineOf))
    const directives = directivesOf(obeyed).filter((each) => !inheritedLines.has(lineOf(each)))
    const userAgents = names.map(({ name, line }) => new Commented(findCrawler(name)?.token ?? name, [line]))
    const ruleLines = obeyed.rules.map(({ line }) => line)
    if (!isAlone && directives.length === 0 && isClosed) {
      for (const line of ruleLines) userAgents.at(-1)?.lines.push(line)
      for (const userAgent of userAgents) block.push(userAgent)
      continue
    }
    const own = rulesOf(obeyed)
    const rules = isAlone ? own : rulesOnTop(own, obeyed, rulesOf(parent), shared.rules)
    // The crawler that it falls back to may be in `block`, which only an allow may lift.
    if (isAlone && parent !== everyone && closesEverything(parent.rules) && !own.some(isClosing))
      rules.unshift(addedAllow('/'))
    const group = {
      userAgent: userAgents,
      inherit: isAlone ? false : undefined,
      ...ruleKeys(rules, effective),
      ...directiveKeys(directives),
    }
    const shown = new Set(rules.map(({ line }) => line))
    groups.push(new Commented(group, obeyed === everyone ? [] : ruleLines.filter((line) => !shown.has(line))))
  }

  const fileWide = (key: string): Directive[] => file.directives.filter((each) => each.key.toLowerCase() === key)
  return {
    comment: effective.header.join('\n').trimEnd().replace(/^\n+/, '') || undefined,
    ...ruleKeys(shared.rules, effective),
    ...directiveKeys(shared.directives),
    block,
    groups,
    cleanParam: fileWide('clean-param').map(({ value, line }) => {
      const [params = '', path] = value.split(/\s+/)
      return new Commented({ params: params.split('&'), path }, [line])
    }),
    license: fileWide('license').map(({ value, line }) => new Commented(value, [line])),
    sitemap: [...effective.sitemaps].map(([url, line]) => new Commented(url, [line])),
    lint: lintOf(file),
  }
}

function uniqueBy<T>(items: T[], keyOf: (item: T) => unknown): T[] {
  const seen = new Set<unknown>()
  return items.filter((item) => isNew(seen, keyOf(item)))
}

const lineOf = ({ key, value }: Directive): string => canonicalLine(key, value)
const directivesOf = ({ groups }: CrawlerRules): Directive[] =>
  uniqueBy(
    groups.flatMap(({ directives }) => directives),
    lineOf,
  )

/** A crawler's rules, without the empty ones and those that `generate` adds by itself. */
function rulesOf({ rules }: CrawlerRules): Rule[] {
  const all = uniqueBy(rules, ruleText).filter(({ pattern }) => pattern)
  const has = (text: string): boolean => all.some((rule) => ruleText(rule) === text)
  const implied = !has('Disallow: /') ? 'Allow: /' : has('Allow: /') || has('Allow: *') ? '' : 'Disallow: /*'
  return has('Disallow: *') ? all : all.filter((rule) => ruleText(rule) !== implied)
}

/** What a crawler would obey without a group of its own, which is what it inherits. */
const parentOf = (file: Reading, name: string): CrawlerRules => file.obeyedBy(findCrawler(name)?.fallback[0] ?? '*')

/** The named crawlers, together where they are told the same and inherit the same. */
function alikeCrawlersIn(file: Reading): [Agent, ...Agent[]][] {
  const ids = new Map<string, number>()
  const idOf = remembering((obeyed: CrawlerRules) => {
    const content = [...rulesOf(obeyed).map(ruleText), ...directivesOf(obeyed).map(lineOf)].join('\n')
    if (!ids.has(content)) ids.set(content, ids.size)
    return ids.get(content)
  })
  const named = file.groups
    .flatMap(({ userAgents }) => userAgents)
    .filter(({ name }) => (namesOf(name)[0] ?? '*') !== '*')
  const agents = uniqueBy(named, ({ name }) => name.toLowerCase())
  return [...groupBy(agents, ({ name }) => `${idOf(file.obeyedBy(name))} ${idOf(parentOf(file, name))}`).values()]
}

function ruleKeys(rules: Rule[], { values }: EffectiveLines): { disallow: Commented[]; allow: Commented[] } {
  const paths = (wanted: Rule['type']): Commented[] =>
    rules
      .filter(({ type }) => type === wanted)
      .map(({ pattern, line }) => new Commented(readablePath(values.get(line) ?? pattern, pattern), [line]))
  return { disallow: paths('disallow'), allow: paths('allow') }
}

/** "/café" reads better than its encoding. Damaged or invisible characters don't. */
const readablePath = (written: string, pattern: string): string =>
  readPattern(written) === pattern && !/[\ufffd\p{C}\p{Z}]/u.test(written) ? written : pattern

function directiveKeys(directives: Directive[]): Record<string, Draft> {
  const keys: Record<string, Draft> = {}
  const other: [string, Draft][] = []
  for (const [key, all] of groupBy(directives, (each) => each.key.toLowerCase())) {
    const [first] = all
    const own = ownKey(key, all)
    if (own) Object.assign(keys, own)
    else other.push([first.key, all.map(({ value, line }) => new Commented(value.replaceAll('\t', ' '), [line]))])
  }
  return { ...keys, other: other.length > 0 ? Object.fromEntries(other) : undefined }
}

/** The config's own key for the lines of a directive, where it can say the same. */
function ownKey(key: string, all: [Directive, ...Directive[]]): Draft {
  const [first] = all
  if (key === 'crawl-delay' && all.length === 1) return { crawlDelay: new Commented(Number(first.value), [first.line]) }
  const isSignal = key === 'content-signal'
  if (!isSignal && key !== 'content-usage') return undefined
  const entries = all.map((directive) => signalEntry(directive, isSignal))
  // A config writes one line for each path.
  const paths = new Set(all.map(({ value }) => encodePattern(listPath(value))))
  if (entries.includes(undefined) || paths.size < all.length) return undefined
  return { [isSignal ? 'contentSignal' : 'contentUsage']: entries.length === 1 ? entries[0] : entries }
}

function signalEntry({ value, line }: Directive, isSignal: boolean): Draft {
  const path = listPath(value)
  const pattern = encodePattern(path)
  const items = listItems(isSignal ? value.toLowerCase() : value)
  const isValid = items.every(([name, given]) => (isSignal ? SIGNAL_VALUES : USAGE_VALUES).get(name)?.includes(given))
  if (!isValid || new Map(items).size < items.length || (path && readPattern(pattern) !== pattern)) return undefined
  const entries = items.map(([name, given]) => [name, name === 'use' ? given : given.startsWith('y')])
  return new Commented({ ...(path && { paths: readablePath(path, pattern) }), ...Object.fromEntries(entries) }, [line])
}

/** The config that a draft stands for. */
export function plain(draft: Draft): unknown {
  if (draft instanceof Commented) return plain(draft.value)
  if (Array.isArray(draft)) return draft.length > 0 ? draft.map(plain) : undefined
  return typeof draft === 'object'
    ? Object.fromEntries(Object.entries(draft).map(([key, value]) => [key, plain(value)]))
    : draft
}
