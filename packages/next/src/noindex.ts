import type { NextConfig } from 'next'
import {
  type Build,
  type Diagnostic,
  type Environment,
  environmentOf,
  hasSameNoindex,
  mistake,
  quote,
  servedEnvironments,
  undelivered,
  varyingNoindex,
} from 'robotsmith/internal'
import { escaped, headersFor } from './header-rules.js'
import type { Header } from './routes.js'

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

export function noindexProblems(build: Build, { basePath = '', i18n }: NextConfig): Diagnostic[] {
  const { isPerRequest } = build.options
  if (build.isNoindexUncertain) return [varyingNoindex("Next's headers")]
  const rules = [...new Set(servedEnvironments(build).flatMap(({ noindex = [] }) => noindex))]
  const queries = rules.filter(({ pattern }) => pattern.includes('?'))
  const prefixed = rules.filter(
    ({ pattern }) => i18n && `${pattern.replace(/[*$]+$/, '')}/`.startsWith(`${basePath}/${i18n.defaultLocale}/`),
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
    ...prefixed.map((rule) =>
      undelivered(
        rule,
        "Next's header rules can't tell the default locale's prefix from none",
        'Give such pages a canonical link',
      ),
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
