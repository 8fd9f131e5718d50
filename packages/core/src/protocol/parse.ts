import { findCrawler } from '../crawlers/registry.js'
import { mistake } from '../diagnostics/diagnostic.js'
import { RobotsError } from '../diagnostics/error.js'
import { namesOf, tokenOf } from './agents.js'
import { encodePattern, pathOf } from './encoding.js'
import { exceedsBytes, MAX_INPUT_BYTES } from './limits.js'
import { type Line, readLines } from './lines.js'
import type { BareRule } from './pattern.js'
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

/** What one crawler obeys: all the groups that name it, together. Crawlers that obey the same share one. */
export interface Obeyed {
  groups: Group[]
  readonly rules: Rule[]
  /** The rule that decides an encoded path. */
  decide(path: string): Rule | undefined
}

/** A parsed file, with what lint, diff and import need besides. */
export interface Reading extends RobotsFile {
  /** Directives that belong to no group. */
  directives: Directive[]
  /** The groups that name each lower-case token, or `*`. */
  named: ReadonlyMap<string, Group[]>
  obeyedBy(userAgent: string): Obeyed
}

const FILE_WIDE = /^(clean-param|license|host)$/i
const MOST_REMEMBERED_AGENTS = 256
const LONGEST_REMEMBERED_AGENT = 512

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
  throw new RobotsError([
    mistake('too-large', 'The text is larger than 10 MiB.', 'Check that it is a robots.txt: crawlers read 500 KiB.'),
  ])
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
    const match = (userAgent: string, url: string): Verdict => {
      const rule = obeyedBy(userAgent).decide(pathOf(url))
      return rule ? { allowed: rule.type === 'allow', rule } : { allowed: true }
    }
    return { groups, sitemaps, directives, named, obeyedBy, match }
  }
}

function obeyedFinder(all: readonly Group[], named: ReadonlyMap<string, Group[]>): (userAgent: string) => Obeyed {
  const byAgent = new Map<string, Obeyed>()
  const byList = new WeakMap<Group[], Obeyed>()
  const byGroups = new Map<string, Obeyed>()
  let meant: Set<string | undefined> | undefined
  const isNamed = (token: string): boolean => {
    if (!named.has(token)) return false
    meant ??= new Set(all.flatMap(({ userAgents }) => userAgents.map(({ name }) => namesOf(name.toLowerCase())[0])))
    return meant.has(token)
  }
  return (userAgent) => {
    const remembered = byAgent.get(userAgent)
    if (remembered) return remembered
    const token = tokenOf(userAgent, isNamed)
    const crawler = findCrawler(token)
    const choices = [token, ...(crawler?.fallback ?? []), ...(crawler?.ignoresWildcard ? [] : ['*'])]
    const groups = choices.map((name) => named.get(name.toLowerCase())).find(Boolean) ?? []
    let obeyed = byList.get(groups)
    if (!obeyed) {
      const key = groups.map(({ userAgents }) => userAgents[0]?.line).join()
      obeyed = byGroups.get(key) ?? obey(groups)
      byGroups.set(key, obeyed)
      byList.set(groups, obeyed)
    }
    if (userAgent.length > LONGEST_REMEMBERED_AGENT) return obeyed
    if (byAgent.size === MOST_REMEMBERED_AGENTS) byAgent.clear()
    byAgent.set(userAgent, obeyed)
    return obeyed
  }
}

function obey(groups: Group[]): Obeyed {
  let rules = groups.length === 1 ? groups[0]?.rules : undefined
  let index: PatternIndex<Rule> | undefined
  const allRules = (): Rule[] => {
    rules ??= groups.flatMap((group) => group.rules)
    return rules
  }
  return {
    groups,
    get rules() {
      return allRules()
    },
    decide(path) {
      index ??= indexRules(allRules())
      // RFC 9309 §2.2.2: the file itself is always allowed.
      return path === '/robots.txt' ? undefined : index.find(path)
    },
  }
}
