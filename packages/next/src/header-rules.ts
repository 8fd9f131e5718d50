import type { NextConfig } from 'next'
import {
  type Channel,
  type Diagnostic,
  deliver,
  type IndexingRule,
  laterWinsChannel,
  type Overlap,
  type Refusal,
  robotsTagsIn,
  vercelHeaders,
} from 'robotsmith/internal'
import type { Project } from './site.js'

export type Header = Awaited<ReturnType<NonNullable<NextConfig['headers']>>>[number]

/** Next refuses a source past 4096 characters. */
const LONGEST_EXPRESSION = 3600

const NAME = "Next's headers()"

/** Next's `headers()`: the user's, then ours. */
export function headersFor(
  project: Project,
  theirs: Header[],
  rules: IndexingRule[],
): { headers: Header[]; problems: Diagnostic[] } {
  const headers = [...theirs]
  const needs = rules.map((rule) => ({ rule, target: 'server' as const, files: [] }))
  return { headers, problems: deliver(needs, [headerRulesChannel(project, theirs, headers)]) }
}

function headerRulesChannel({ config, root }: Project, theirs: Header[], ours: Header[]): Channel {
  const own = theirs.flatMap((rule) =>
    robotsTagsIn(rule, NAME).map((header) => ({ ...header, pattern: withPrefix(header.pattern, rule, config) })),
  )
  return laterWinsChannel({
    name: NAME,
    // Vercel puts the headers of vercel.json into one list with Next's.
    own: [...own, ...vercelHeaders(root, process.env)],
    room: LONGEST_EXPRESSION,
    lengthOf: (pattern) => expressionsOf(pattern, config).join('|').length + 1,
    refuses: (rule) => refusalOf(rule, config),
    apply: (overlaps) => ours.push(...overlaps.map((overlap) => headerOf(overlap, config))),
  })
}

/** Next puts the base path and a locale before a rule's source, unless the rule opts out. */
function withPrefix(pattern: string, { basePath, locale }: Header, config: NextConfig): string {
  const base = basePath === false ? '' : (config.basePath ?? '')
  return `${config.i18n && locale !== false ? '*' : base}${base && pattern === '/$' ? '$' : pattern}`
}

function refusalOf({ pattern }: IndexingRule, { basePath = '', i18n }: NextConfig): Refusal | undefined {
  if (pattern.includes('?'))
    return { reason: "Next's header rules don't see the query", fix: "Set robots in the page's generateMetadata" }
  if (!i18n || !`${pattern.replace(/[*$]+$/, '')}/`.startsWith(`${basePath}/${i18n.defaultLocale}/`)) return undefined
  const reason = "Next's header rules can't tell the default locale's prefix from none"
  return { reason, fix: 'Remove this rule, and give those pages a canonical link instead' }
}

const escaped = (text: string): string => text.replace(/[^\w/%-]/g, '\\$&')

function headerOf({ batches, value }: Overlap, config: NextConfig): Header {
  const conditions = (hosts: string[]): Header['has'] =>
    hosts.length > 0
      ? hosts.map((host) => ({ type: 'host', value: `${escaped(host).replace('\\*', '.+')}\\.?` }))
      : undefined
  // Lookaheads, since Next takes no capturing group and lets a final slash be optional.
  const lookaheads = batches.map(
    (rules) => `(?=${rules.flatMap(({ pattern }) => expressionsOf(pattern, config)).join('|')})`,
  )
  return {
    source: `/:path(${lookaheads.join('')}.*)`,
    basePath: false,
    locale: false,
    has: conditions(batches.flatMap(([{ host }]) => host ?? [])),
    missing: conditions(batches.flatMap(([{ exceptHosts }]) => exceptHosts ?? [])),
    headers: [{ key: 'X-Robots-Tag', value }],
  }
}

function expressionsOf(pattern: string, { basePath = '', i18n }: NextConfig): string[] {
  const isLocalized = (pattern.startsWith(`${basePath}/`) || pattern.startsWith('*')) && /[^/*]/.test(pattern)
  if (!i18n || !isLocalized) return [expressionOf(pattern)]
  // Next puts the default locale into a path that has none before it matches, and that must not count.
  const prefix = `${basePath}/${i18n.defaultLocale}`
  const rest = pattern.startsWith('*') ? pattern : pattern.slice(basePath.length).replace(/^\/(\$?)$/, '$1')
  return [`(?!${escaped(prefix.slice(1))}(?:/|$))${expressionOf(pattern)}`, expressionOf(prefix + rest)]
}

/** What must follow the path's first slash. Each gap ends at the first match of the text after it, so nothing backtracks. */
function expressionOf(pattern: string): string {
  const isAnchored = pattern.endsWith('$')
  const [head = '', ...parts] = (isAnchored ? pattern.slice(0, -1) : pattern).split(/\*+/).map(escaped)
  const gaps = parts.map((part, index) => {
    // The slash that the source has taken may be the one that the pattern wants.
    const text = index === 0 && !head && part.startsWith('/') ? `(?<=/)${part.slice(1)}` : part
    return index === parts.length - 1 ? `.*${text}` : `(?:(?!${text}).)*${text}`
  })
  return head.slice(1) + gaps.join('') + (isAnchored ? '$' : '')
}
