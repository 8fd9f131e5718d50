// Vercel reads its config before the build, so we can't add to it. We say what to add, and check that it is there.
import { basename } from 'node:path'
import type { Variables } from '@robotsmith/core/environment'
import {
  covers,
  coversRule,
  dependsOnQuery,
  finalSlashForms,
  headerValue,
  type IndexingRule,
  indexingMatcher,
  isNoindex,
  matchesEverything,
  namesQuery,
  readInstructions,
  satisfies,
  shareUrls,
  spelledFromRoot,
} from '@robotsmith/core/protocol'
import { findInRepository } from '../files/paths.js'
import { readJson, readToml } from '../files/settings.js'
import { type Delivery, headerPatternsOf, variesByQuery } from './deliveries.js'
import { flavourIn } from './flavour.js'
import { type OwnHeader, robotsTagsIn, type SourceRule } from './own-headers.js'
import { type Channel, isOfEnvironment } from './planner.js'

interface Condition {
  type: string
  value?: unknown
}

interface VercelRule extends SourceRule {
  has?: Condition[]
  missing?: Condition[]
}

/** Vercel's command line refuses a project with two of these. */
const configIn = (root: string): string | undefined =>
  findInRepository(
    root,
    'vercel.json',
    'vercel.toml',
    ...['ts', 'mts', 'js', 'mjs', 'cjs'].map((ending) => `vercel.${ending}`),
  )

const nameOfConfig = (root: string): string => basename(configIn(root) ?? 'vercel.json')

/** A config that is code is not run. */
function rulesIn(root: string, env: Variables): VercelRule[] {
  const flavour = flavourIn(env)
  const file = flavour && flavour !== 'vercel' ? undefined : configIn(root)
  if (!file || !/\.(json|toml)$/.test(file)) return []
  return (file.endsWith('.json') ? readJson : readToml)<{ headers?: VercelRule[] }>(file).headers ?? []
}

/** The user's `X-Robots-Tag` headers in Vercel's config, unless the build is on another platform. */
export const vercelHeaders = (root: string, env: Variables): OwnHeader[] =>
  rulesIn(root, env).flatMap((rule) => robotsTagsIn(rule, nameOfConfig(root)))

/**
 * The pattern for a source of plain text and `(.*)`. No other source counts: on Vercel, `/:path*` misses the home
 * page and every URL that ends in a slash.
 */
function exactPattern(source: string): string | undefined {
  const parts = source.split(/(?::\w+)?\(\.\*\)/)
  if (parts.some((part) => /[:(){}+?*]/.test(part.replace(/\\[^*]/g, '')))) return undefined
  return `${parts.join('*').replaceAll('\\', '')}$`
}

/** Vercel reads a condition's value as a regular expression. One that isn't valid, such as `*.vercel.app`, holds nowhere. */
function holdsOn({ host }: IndexingRule, { type, value }: Condition): boolean {
  try {
    return type === 'host' && !!host && new RegExp(`^(?:${value})$`).test(host.replace('*', 'any'))
  } catch {
    return false
  }
}

/** Whether every URL of a pattern ends up with the rule. */
function isSent(rule: IndexingRule, pattern: string, entries: VercelRule[]): boolean {
  for (const entry of entries.toReversed()) {
    const { source = '', has = [], missing = [] } = entry
    const header = robotsTagsIn(entry, 'vercel.json').at(-1)
    const applies = missing.length === 0 && has.every((condition) => holdsOn(rule, condition))
    if (!header || !applies || !shareUrls(header.pattern, pattern)) continue
    if (!satisfies(readInstructions(header.value), rule)) return false
    // A mirror's noindex must be for that host alone.
    if ((!rule.host || has.length > 0) && covers(exactPattern(source) ?? '', pattern)) return true
  }
  return false
}

/** Takes the deliveries that the user's config for Vercel meets. */
export function vercelChannel(root: string, env: Variables): Channel {
  let entries: VercelRule[] | undefined
  const carries = ({ rule, target, files }: Delivery): boolean => {
    const sends = (pattern: string): boolean => {
      entries ??= rulesIn(root, env)
      return isSent(rule, pattern, entries)
    }
    if (target === 'pages' || target === 'server') return false
    if (target === 'files' && files.length > 0)
      return files.every((file) => !variesByQuery(rule, file) && sends(`${file.urls[0]}$`))
    // A source can name neither a query nor an exception.
    return !namesQuery(rule.pattern) && !rule.except && finalSlashForms(rule.pattern).every(sends)
  }
  return { name: "Vercel's config", carries, isUnsure: !flavourIn(env) }
}

const MOST_ADVISED_FILES = 20

/** Vercel's config is for every deployment, so what may be meant for a preview is never advised. */
const isForProduction = (rule: IndexingRule): boolean =>
  Boolean(rule.host) || !((matchesEverything(rule.pattern) && !rule.except && isNoindex(rule)) || isOfEnvironment(rule))

const entryFor = (pattern: string, rules: IndexingRule[], host?: string): string =>
  JSON.stringify({
    source: spelledFromRoot(pattern)
      .replace(/[:(){}+\\]/g, '\\$&')
      .replaceAll('*', '(.*)'),
    has: host && [{ type: 'host', value: host.replaceAll('.', '\\.').replace('*', '.*') }],
    headers: [{ key: 'X-Robots-Tag', value: headerValue(rules) }],
  })

/** Gives a function that says which entries to add. The last one that matches a URL wins, so it must have all of its rules. */
export function vercelAdviser(all: IndexingRule[], root: string): (delivery: Delivery) => string | undefined {
  const rulesAt = indexingMatcher(all.filter((rule) => !rule.host && !dependsOnQuery(rule) && isForProduction(rule)))
  return (delivery) => {
    const { rule, files } = delivery
    if (!isForProduction(rule)) return undefined
    const beside = [...new Set(files.flatMap(({ urls }) => rulesAt(urls)))]
    const isAlike = !rule.except && beside.every((other) => coversRule(other, rule))
    const entries =
      isAlike || rule.host
        ? headerPatternsOf(delivery).map((pattern) =>
            entryFor(pattern, isAlike ? [rule, ...beside] : [rule], rule.host),
          )
        : files
            .slice(0, MOST_ADVISED_FILES)
            .flatMap(({ urls }) => urls.map((url) => entryFor(`${url}$`, [rule, ...rulesAt(urls)])))
    const more = entries.length > 1 && files.length > MOST_ADVISED_FILES ? ', and the same for each other file' : ''
    const name = nameOfConfig(root)
    const unchecked = /\.(json|toml)$/.test(name)
      ? ''
      : ", and turn this check off, since the build can't read that file"
    return `On Vercel, add to the end of the "headers" list of ${name}: ${entries.join(', ')}${more}${unchecked}`
  }
}
