import { isNew, remembering } from '../collections.js'
import { crawlers } from '../crawlers/registry.js'
import { namesOf } from '../protocol/agents.js'
import { canonicalLine } from '../protocol/directives.js'
import { type CrawlerRules, type Directive, type Reading, read } from '../protocol/parse.js'
import { closesEverything } from '../protocol/pattern.js'
import { ruleChanges } from './rules.js'

export interface VerdictChange {
  /** `*` stands for every crawler that neither file names. */
  userAgent: string
  /** An example of the URLs that changed. */
  url: string
  /** The new verdict. */
  allowed: boolean
}

export interface DirectiveChange {
  change: 'added' | 'removed'
  text: string
  /** Absent for a line that belongs to no group, such as `Sitemap`. */
  userAgent?: string
}

export interface Diff {
  /** An example for each changed rule. If `exact`, it is empty only where no crawler is treated differently. */
  verdicts: VerdictChange[]
  directives: DirectiveChange[]
  /** False where the work limit was reached: what is listed is real, but there may be more. */
  exact: boolean
}

const BASE_STEPS = 2_000_000
const MOST_STEPS = 8_000_000
const STEPS_PER_CHARACTER = 4

/**
 * Compares two files by what they mean to crawlers.
 *
 * @example
 * diff('', 'User-agent: *\nDisallow: /blog/').verdicts // [{ userAgent: '*', url: '/blog/', allowed: false }]
 * @throws RobotsError for a text past 10 MiB.
 */
export function diff(before: string, after: string): Diff {
  const [was, is] = [read(before), read(after)]
  const budget = { steps: Math.min(BASE_STEPS + STEPS_PER_CHARACTER * (before.length + after.length), MOST_STEPS) }
  const verdicts: VerdictChange[] = []
  const directives = lineChanges(fileWideLines(was), fileWideLines(is))

  for (const { names, obeyed } of crawlersBySameGroups(was, is)) {
    for (const group of obeyed.flatMap(({ groups }) => groups))
      budget.steps -= 1 + group.rules.length + group.directives.length
    if (budget.steps < 0) break
    const changes = ruleChanges(...obeyed, budget)
    const isShutOut = obeyed.every(({ rules }) => closesEverything(rules))
    const lines = lineChanges(groupLines(obeyed[0], isShutOut), groupLines(obeyed[1], isShutOut))
    for (const userAgent of names) {
      for (const change of changes) verdicts.push({ userAgent, ...change })
      for (const change of lines) directives.push({ ...change, userAgent })
      budget.steps -= 4 * (changes.length + lines.length)
      if (budget.steps < 0) break
    }
  }
  return { verdicts, directives, exact: budget.steps >= 0 }
}

interface SameGroups {
  names: string[]
  obeyed: [CrawlerRules, CrawlerRules]
}

/** Crawlers that obey the same groups before, and the same after. */
function crawlersBySameGroups(was: Reading, is: Reading): SameGroups[] {
  const found: SameGroups[] = []
  const namesObeying = remembering((before: CrawlerRules) =>
    remembering((after: CrawlerRules) => {
      const names: string[] = []
      found.push({ names, obeyed: [before, after] })
      return names
    }),
  )
  const seen = new Set<string>()
  const add = (name: string, isListedAnyway: boolean): void => {
    if (!isNew(seen, name.toLowerCase())) return
    const names = namesObeying(was.obeyedBy(name))(is.obeyedBy(name))
    if (isListedAnyway || names.length === 0) names.push(name)
  }

  const named = [...is.groups, ...was.groups].flatMap(({ userAgents }) => userAgents.map(({ name }) => namesOf(name)))
  add('*', true)
  for (const [name] of named) if (name) add(name, true)
  // Those that a file reaches without naming them are listed only where they obey other groups than the rest.
  for (const [, cut] of named) if (cut) add(cut, false)
  for (const { token } of crawlers) add(token, false)
  return found
}

const linesOf = (directives: Directive[]): string[] => directives.map(({ key, value }) => canonicalLine(key, value))

function fileWideLines({ sitemaps, directives }: Reading): string[] {
  return [...sitemaps.map((url) => canonicalLine('Sitemap', url)), ...linesOf(directives)]
}

/** How fast a crawler may fetch means nothing where it may fetch nothing. */
function groupLines({ groups }: CrawlerRules, isShutOut: boolean): string[] {
  const lines = linesOf(groups.flatMap(({ directives }) => directives))
  return isShutOut ? lines.filter((line) => !/^(Crawl-delay|Request-rate|Visit-time):/.test(line)) : lines
}

function lineChanges(before: string[], after: string[]): DirectiveChange[] {
  const [was, is] = [new Set(before), new Set(after)]
  return [
    ...[...was].filter((text) => !is.has(text)).map((text) => ({ change: 'removed' as const, text })),
    ...[...is].filter((text) => !was.has(text)).map((text) => ({ change: 'added' as const, text })),
  ]
}
