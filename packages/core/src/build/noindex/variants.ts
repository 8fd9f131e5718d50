import { type ValidConfig, validate } from '../../config/validate.js'
import { type Diagnostic, mistake } from '../../diagnostics/diagnostic.js'
import { PRODUCTION } from '../../environment/evidence.js'
import { environmentOf } from '../../generate/generate.js'
import { hasSameNoindex, noindexPatterns } from '../../generate/noindex.js'
import type { LoadedConfig } from '../../load/load-config.js'
import { webUrl } from '../../protocol/encoding.js'
import { matchesEverything } from '../../protocol/pattern.js'
import { type Project, variablesOf } from '../project.js'

const MOST_HOSTS = 5

/**
 * Whether a config function may give another noindex on the server than it gave the build. It is asked again, for
 * some hosts and with no variables. That can't be proof, so a noindex of all production is never taken on trust.
 */
export async function noindexMayVary({ call }: LoadedConfig, config: ValidConfig, project: Project): Promise<boolean> {
  if (!call) return false
  const production = environmentOf(config, PRODUCTION)
  if (noindexPatterns(production).some(matchesEverything)) return true

  const env = variablesOf(project)
  const listed = [...(config.domains?.keys() ?? [])]
    .filter((domain) => domain !== '*')
    .map((domain) => domain.replace('*', 'any'))
  const own = webUrl(production.site?.value ?? project.site ?? '')?.hostname
  const hosts = ['unlisted.example', ...(own ? [own] : []), ...listed].slice(0, MOST_HOSTS)
  const answers = await Promise.allSettled(
    [{ env: {} }, ...hosts.map((host) => ({ env, host }))].map(async (context) => validate(await call(context)).config),
  )
  return answers.some(
    (answer) =>
      answer.status === 'fulfilled' &&
      [...config.environments.values()].some(
        (built) => !hasSameNoindex(built, answer.value.environments.get(built.name) ?? built),
      ),
  )
}

export function varyingNoindex(where: string): Diagnostic {
  return mistake(
    'noindex-fixed',
    `comes from a function, which may answer otherwise on the server, but would be fixed into ${where}.`,
    "Don't derive it from host or env. Put it under environments.<name>, and choose that environment with domains.",
    { path: 'noindex' },
  )
}
