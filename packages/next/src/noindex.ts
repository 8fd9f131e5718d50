import type { NextConfig } from 'next'
import {
  type Build,
  type Diagnostic,
  type Environment,
  environmentOf,
  hasSameNoindex,
  mistake,
  noindexPatterns,
  quote,
  undelivered,
} from 'robotsmith/internal'
import type { Header } from './routes.js'

type Condition = Pick<Header, 'has' | 'missing'>

/** Next refuses a source past 4096 characters. */
const LONGEST_EXPRESSION = 3000

const escaped = (text: string): string => text.replace(/[^\w/%-]/g, '\\$&')

/** Header rules are fixed by the build. They can tell domains apart, and nothing else. */
export function noindexHeaders(build: Build, config: NextConfig): Header[] {
  if (!build.options.isPerRequest) return headersFor(build.file.environment, config, {})
  const production = environmentOf(build.config, 'production')
  const listed = [...(build.config.domains ?? [])].filter(([domain]) => domain !== '*')
  if (differing(build).length === 0) return headersFor(production, config, {})

  const hosts = (domains: string[]): NonNullable<Header['has']> => [
    { type: 'host', value: `(?:${domains.map((domain) => escaped(domain).replace('\\*', '.+')).join('|')})\\.?` },
  ]
  const all = listed.map(([domain]) => domain)
  const perDomain = listed.flatMap(([domain, name]) => {
    const narrower = all.filter(
      (other) => other !== domain && domain.startsWith('*') && other.endsWith(domain.slice(1)),
    )
    return headersFor(environmentOf(build.config, name), config, {
      has: hosts([domain]),
      ...(narrower.length > 0 && { missing: hosts(narrower) }),
    })
  })
  return [...perDomain, ...headersFor(production, config, { missing: hosts(all) })]
}

function differing(build: Build): Environment[] {
  const production = environmentOf(build.config, 'production')
  return [...build.config.environments.values()].filter((environment) => !hasSameNoindex(environment, production))
}

export function noindexProblems(build: Build): Diagnostic[] {
  const { isPerRequest } = build.options
  const served = isPerRequest ? [...build.config.environments.values()] : [build.file.environment]
  const queries = [...new Set(served.flatMap(({ noindex = [] }) => noindex))].filter(({ pattern }) =>
    pattern.includes('?'),
  )
  const domains = new Map(build.config.domains)
  const fallback = domains.get('*')
  domains.delete('*')
  const isOnlyByDomain = ({ name }: Environment): boolean =>
    [...domains.values()].includes(name) && name !== fallback && name !== build.decision.name
  return [
    ...queries.map((rule) =>
      undelivered(rule, "Next's header rules don't see the query", "Set robots in the page's generateMetadata"),
    ),
    ...(isPerRequest ? differing(build) : [])
      .filter((environment) => !isOnlyByDomain(environment))
      .map(({ name }) =>
        mistake(
          'noindex-fixed',
          `The noindex of ${quote(name)} differs from production's, but Next fixes its headers in this build, which may serve either.`,
          'Choose that environment only by its own entry in domains, or give it a build of its own, without the route.',
        ),
      ),
  ]
}

function headersFor(environment: Environment, { basePath = '', i18n }: NextConfig, condition: Condition): Header[] {
  const expressions = noindexPatterns(environment)
    .filter((pattern) => !pattern.includes('?'))
    .flatMap((pattern) => {
      // Under i18n, Next puts the default locale into a path that has none before it matches.
      const hasPrefix = i18n && pattern.startsWith(basePath) && !pattern.startsWith('*')
      const rest = pattern.slice(basePath.length).replace(/^\/\$$/, '$')
      return [pattern, ...(hasPrefix ? [`${basePath}/${i18n.defaultLocale}${rest}`] : [])]
    })
    .map(expressionOf)
  return batches(expressions).map((batch) => ({
    // One lookahead, since Next takes no capturing group and lets a final slash be optional.
    source: `/:path((?=${batch.join('|')}).*)`,
    basePath: false,
    locale: false,
    headers: [{ key: 'X-Robots-Tag', value: 'noindex' }],
    ...condition,
  }))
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

function batches(expressions: string[]): string[][] {
  const all: string[][] = []
  let length = Number.POSITIVE_INFINITY
  for (const expression of expressions) {
    length += expression.length + 1
    if (length > LONGEST_EXPRESSION) {
      all.push([])
      length = expression.length
    }
    all.at(-1)?.push(expression)
  }
  return all
}
