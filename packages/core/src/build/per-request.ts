import { type Diagnostic, mistake } from '../diagnostics/diagnostic.js'
import { quote } from '../diagnostics/text.js'
import { PRODUCTION } from '../environment/evidence.js'
import { environmentOf } from '../generate/generate.js'
import { noindexFingerprint } from '../generate/noindex.js'
import { resolveSitemaps } from '../generate/sitemaps.js'
import type { Handover } from '../serve/resolver.js'
import type { Build } from './build.js'

/** How each stack serves the file per request. */
export const PER_REQUEST = {
  next: 'in Next, export createRoute(config) from "robotsmith/next/route" as the GET of app/robots.txt/route.ts',
  astro: 'in Astro, add a server adapter and robots({ perRequest: true })',
  other: 'elsewhere, mount createHandler(config) on your server',
}

export function domainsNeedServer(): Diagnostic {
  return mistake(
    'per-request-needed',
    'needs the file to be served per request, and this build would fix one file for every domain.',
    `Serve it per request: ${Object.values(PER_REQUEST).join('; ')}. Or write one file for each with "robotsmith build --env NAME".`,
    { path: 'domains' },
  )
}

export function environmentFixed(built: string, setUp: string): Diagnostic {
  return mistake(
    'environment-fixed',
    `ROBOTS_ENV names another environment than ${quote(built)}, which this build's robots.txt was fixed for.`,
    `Build again with this ROBOTS_ENV, or serve the file per request: ${setUp}.`,
  )
}

/** `noindex` says whether the server marks pages for each request, or the build has fixed that. */
export function handover({ config, decision, facts, project }: Build, noindex: 'live' | 'fixed'): Handover {
  return {
    ...facts,
    environment: decision.isDefault ? undefined : decision.name,
    isFinal: Boolean(project.environment),
    noindex: noindex === 'live' || noindexFingerprint(environmentOf(config, PRODUCTION)),
  }
}

/** The server may be asked for any environment, and would answer 503 for one whose sitemaps it can't resolve either. */
export function sitemapsAtRisk({ config, facts, file }: Pick<Build, 'config' | 'facts' | 'file'>): Diagnostic[] {
  return [...config.environments.values()]
    .filter((environment) => environment !== file.environment)
    .flatMap((environment) => resolveSitemaps(environment, facts).problems)
    .map((problem) => ({ ...problem, severity: 'warning' }))
}
