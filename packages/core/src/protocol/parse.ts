import { rememberingRecent } from '../collections.js'
import { findCrawler } from '../crawlers/registry.js'
import { errorOf } from '../diagnostics/error.js'
import { namesOf, tokenOf } from './agents.js'
import { encodePattern, isPlainPath, pathOf } from './encoding.js'
import { exceedsBytes, MAX_INPUT_BYTES } from './limits.js'
import { type Line, readLines } from './lines.js'
import { type BareRule, mayMatch } from './pattern.js'
import { indexRules, type PatternIndex } from './pattern-index.js'

export interface Rule extends BareRule {
  line: number
}

/** Any line but `User-agent`, `Allow`, `Disallow` and `Sitemap`. */
export interface Directive {
  key: string
  value: string
  line: number
}

export interface Group {
  userAgents: { name: string; line: number }[]
  rules: Rule[]
  directives: Directive[]
}

export interface Verdict {
  allowed: boolean
  /** The line that decides. Absent where no rule matches. */
  rule?: Rule
}

export interface RobotsFile {
  groups: Group[]
  sitemaps: string[]
  /** Whether a crawler, given by its name or its whole User-Agent header, may fetch a URL or path. */
  match(userAgent: string, url: string): Verdict
}

/** A parsed file, with what lint, diff and import need besides. */
export interface Reading extends RobotsFile {
  /** Directives that belong to no group. */
  directives: Directive[]
  /** The groups that name each lower-case token, or `*`. */
  named: ReadonlyMap<string, Group[]>
  obeyedBy(userAgent: string): CrawlerRules
}

const FILE_WIDE = /^(clean-param|license|host)$/i

/**
 * Reads a robots.txt as Google's parser does.
 *
 * @example
 * parse('User-agent: *\nDisallow: /admin/').match('Googlebot', '/admin/users')
 * // { allowed: false, rule: { type: 'disallow', pattern: '/admin/', line: 2 } }
 * @throws RobotsError for a text past 10 MiB.
 */
export function parse(text: string): RobotsFile {
  const { groups, sitemaps, match } = read(text)
  return { groups, sitemaps, match }
}

export function refuseOversized(text: string): void {
  if (!exceedsBytes(text, MAX_INPUT_BYTES)) return
  throw errorOf('too-large', 'The text is larger than 10 MiB.', 'Check that it is a robots.txt: crawlers read 500 KiB.')
}

export function read(text: string, onLine?: (line: Line) => void): Reading {
  refuseOversized(text)
  const reader = new Reader()
  readLines(text, (line) => {
    onLine?.(line)
    reader.addLine(line)
  })
  return reader.finish()
}

/** Gathers lines into groups. */
export class Reader {
  private readonly groups: Group[] = []
  private readonly sitemaps: string[] = []
  private readonly directives: Directive[] = []
  private readonly named = new Map<string, Group[]>()
  private group: Group | undefined

  addLine({ kind, key, value, number: line }: Line): void {
    if (kind === 'allow' || kind === 'disallow') this.addRule({ type: kind, pattern: encodePattern(value), line })
    else if (kind === 'user-agent') this.addName(value, line)
    else if (kind === 'sitemap' && value) this.sitemaps.push(value)
    else if (kind === 'other')
      (this.group && !FILE_WIDE.test(key) ? this.group.directives : this.directives).push({ key, value, line })
  }

  addRule(rule: Rule): void {
    this.group?.rules.push(rule)
  }

  private addName(name: string, line: number): void {
    // Only a rule ends a group's list of names. Blank lines and other directives don't.
    if (!this.group || this.group.rules.length > 0) {
      this.group = { userAgents: [], rules: [], directives: [] }
      this.groups.push(this.group)
    }
    this.group.userAgents.push({ name, line })
    for (const token of namesOf(name.toLowerCase())) {
      const naming = this.named.get(token)
      if (!naming) this.named.set(token, [this.group])
      else if (naming.at(-1) !== this.group) naming.push(this.group)
    }
  }

  finish(): Reading {
    const { groups, sitemaps, directives, named } = this
    const obeyedBy = obeyedFinder(groups, named)
    // Most callers ask for one crawler many times.
    let last: { userAgent: string; obeyed: CrawlerRules } | undefined
    const match = (userAgent: string, url: string): Verdict => {
      if (!last || last.userAgent !== userAgent) last = { userAgent, obeyed: obeyedBy(userAgent) }
      const rule = last.obeyed.decide(isPlainPath(url) ? url : pathOf(url))
      return rule ? { allowed: rule.type === 'allow', rule } : { allowed: true }
    }
    return { groups, sitemaps, directives, named, obeyedBy, match }
  }
}

/** The groups that name a crawler, else those of a crawler that it falls back to, else those for `*`. */
function groupsFor(token: string, named: ReadonlyMap<string, Group[]>): Group[] | undefined {
  if (named.has(token)) return named.get(token)
  const crawler = findCrawler(token)
  const fallback = crawler?.fallback.find((name) => named.has(name.toLowerCase()))
  if (fallback) return named.get(fallback.toLowerCase())
  return crawler?.ignoresWildcard ? undefined : named.get('*')
}

function obeyedFinder(all: readonly Group[], named: ReadonlyMap<string, Group[]>): (userAgent: string) => CrawlerRules {
  const byList = new Map<Group[] | undefined, CrawlerRules>()
  const byGroups = new Map<string, CrawlerRules>()
  let meant: Set<string | undefined> | undefined
  const isNamed = (token: string): boolean => {
    if (!named.has(token)) return false
    meant ??= new Set(all.flatMap(({ userAgents }) => userAgents.map(({ name }) => namesOf(name.toLowerCase())[0])))
    return meant.has(token)
  }
  return rememberingRecent((userAgent) => {
    const groups = groupsFor(tokenOf(userAgent, isNamed), named)
    let obeyed = byList.get(groups)
    if (!obeyed) {
      const key = groups?.map(({ userAgents }) => userAgents[0]?.line).join() ?? ''
      obeyed = byGroups.get(key) ?? new CrawlerRules(groups ?? [])
      byGroups.set(key, obeyed)
      byList.set(groups, obeyed)
    }
    return obeyed
  })
}

/** What one crawler obeys: all the groups that name it, together. Crawlers that obey the same share one. */
export class CrawlerRules {
  readonly groups: Group[]
  private merged: Rule[] | undefined
  private index: PatternIndex<Rule> | undefined
  private wasAsked = false

  constructor(groups: Group[]) {
    this.groups = groups
    if (groups.length === 1) this.merged = groups[0]?.rules
  }

  get rules(): Rule[] {
    this.merged ??= this.groups.flatMap(({ rules }) => rules)
    return this.merged
  }

  /** The rule that decides an encoded path. */
  decide(path: string): Rule | undefined {
    // RFC 9309 §2.2.2: the file itself is always allowed.
    if (path === '/robots.txt') return undefined
    return (this.index ?? this.indexFor(path)).find(path)
  }

  /** Many files are read for one URL, so the first lookup indexes only the rules that may match it. */
  private indexFor(path: string): PatternIndex<Rule> {
    if (this.wasAsked) {
      this.index = indexRules(this.rules)
      return this.index
    }
    this.wasAsked = true
    return indexRules(this.rules.filter((rule) => mayMatch(rule, path)))
  }
}
