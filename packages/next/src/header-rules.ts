import type { Diagnostic } from '@robotsmith/core/diagnostics'
import { groupByKind, headerValue, type IndexingRule } from '@robotsmith/core/protocol'
import { type OwnHeader, robotsTagsIn, undeliveredRule, vercelHeaders } from '@robotsmith/kit'
import type { NextConfig } from 'next'
import { escaped, expressionsOf } from './expressions.js'
import { localeRefusalOf, refusalOf } from './header-refusals.js'
import { type Batch, MOST_OVERLAPS, type Overlap, overlapsOf } from './overlaps.js'
import { type Domain, domainsOf, type Project } from './site.js'

export type Header = Awaited<ReturnType<NonNullable<NextConfig['headers']>>>[number]
type Planned = { headers: Header[]; problems: Diagnostic[] }

/** Next refuses a source whose regular expression passes 4096 characters. There each slash is escaped. */
const LONGEST_SOURCE = 4000
const builtLength = (source: string): number => source.replaceAll('/', '\\/').length

const TOO_MANY = {
  reason: `in Next's headers(), each overlap of two rules needs an entry of its own, and these need more than ${MOST_OVERLAPS}, or one that is too long`,
  fix: 'Use fewer or shorter patterns, or send the rules with createMiddleware',
}

/** Next's `headers()`: the user's, then ours. */
export async function withHeaders({ config, root }: Project, rules: IndexingRule[]): Promise<Planned> {
  const theirs = (await config.headers?.()) ?? []
  const tags = theirs.flatMap((header) =>
    robotsTagsIn(header, "Next's headers()").map((tag) => ({
      ...tag,
      pattern: withPrefix(tag.pattern, header, config),
    })),
  )
  // Vercel puts the headers of vercel.json into one list with Next's.
  const { headers, problems } = headersFor(rules, config, [...tags, ...vercelHeaders(root, process.env)])
  return { headers: [...theirs, ...headers], problems }
}

/** Next puts the base path and a locale before a rule's source, unless the rule opts out. */
function withPrefix(pattern: string, { basePath, locale }: Header, config: NextConfig): string {
  const base = basePath === false ? '' : (config.basePath ?? '')
  return `${config.i18n && locale !== false ? '*' : base}${base && pattern === '/$' ? '$' : pattern}`
}

export function headersFor(all: IndexingRule[], config: NextConfig, ownTags: OwnHeader[]): Planned {
  const { basePath = '', i18n } = config
  const refusals = all.map((rule) => refusalOf(rule, ownTags) ?? localeRefusalOf(rule, all, config))
  const problems = all.flatMap((rule, index) => (refusals[index] ? undeliveredRule(rule, refusals[index]) : []))
  const rules = all.filter((_, index) => !refusals[index])

  const longestLocale = i18n?.locales.toSorted((a, b) => b.length - a.length)[0]
  const lengthOf = ({ pattern }: IndexingRule): number =>
    builtLength(expressionsOf(pattern, basePath, longestLocale).join('|')) + 1
  // Up to four lists of paths can overlap in one entry.
  const room = (0.9 * LONGEST_SOURCE) / Math.min(groupByKind(rules).length, 4)
  const overlaps = overlapsOf(rules, (kind) => inBatches(kind, room, lengthOf))
  const headers = domainsOf(config).flatMap((domain) => overlaps?.map((each) => headerOf(each, basePath, domain)) ?? [])
  if (overlaps && headers.every(({ source }) => builtLength(source) <= LONGEST_SOURCE)) return { headers, problems }
  return { headers: [], problems: [...problems, ...rules.map((rule) => undeliveredRule(rule, TOO_MANY))] }
}

function inBatches(rules: Batch, room: number, lengthOf: (rule: IndexingRule) => number): Batch[] {
  const batches: Batch[] = []
  let used = Number.POSITIVE_INFINITY
  for (const rule of rules) {
    used += lengthOf(rule)
    if (used <= room) batches.at(-1)?.push(rule)
    else {
      batches.push([rule])
      used = lengthOf(rule)
    }
  }
  return batches
}

function headerOf({ batches, rules }: Overlap, basePath: string, domain: Domain): Header {
  const conditions = (key: 'host' | 'exceptHosts'): Header['has'] => {
    const ofRules = batches
      .flatMap(([rule]) => rule[key] ?? [])
      .map((host) => `${escaped(host).replace('\\*', '.+')}\\.?`)
    // Next doesn't take a host with a final dot for one of its domains.
    const values = [...ofRules, ...[domain[key] ?? []].flat().map(escaped)]
    return values.length > 0 ? values.map((value) => ({ type: 'host', value })) : undefined
  }
  // Lookaheads, since Next takes no capturing group and lets a final slash be optional.
  const anyOf = (patterns: string[]): string =>
    patterns.flatMap((pattern) => expressionsOf(pattern, basePath, domain.defaultLocale)).join('|')
  const lookaheads = batches.map(
    (batch) =>
      `(?=${anyOf(batch.map(({ pattern }) => pattern))})${batch[0].except ? `(?!${anyOf(batch[0].except)})` : ''}`,
  )
  return {
    source: `/:path(${lookaheads.join('')}.*)`,
    basePath: false,
    locale: false,
    has: conditions('host'),
    missing: conditions('exceptHosts'),
    headers: [{ key: 'X-Robots-Tag', value: headerValue(rules) }],
  }
}
