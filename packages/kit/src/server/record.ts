import { type Diagnostic, mistake } from '@robotsmith/core/diagnostics'
import {
  type Clues,
  decidingVariables,
  PRODUCTION,
  platformEvidence,
  STAGE_VARIABLES,
  type Variables,
} from '@robotsmith/core/environment'
import { environmentOf } from '@robotsmith/core/generate'
import { compilePolicy, rulesByHost } from '@robotsmith/core/policy'
import { isNoindexOfSite, matchesEverything } from '@robotsmith/core/protocol'
import type { BuildRecord, Policy } from '@robotsmith/core/runtime'
import type { Prepared } from '../site/prepare.js'
import { variablesOfBuild } from './build-variables.js'
import { runOnServer, type ServerFacts } from './facts.js'

export async function recordOf(prepared: Prepared, server: ServerFacts): Promise<BuildRecord> {
  const { site, servedFrom, config, decision, options } = prepared
  const isOneDeployment =
    servedFrom === 'policy' && platformEvidence(options.env, config, 'server-build').isOneDeployment
  const isFinal = servedFrom === 'file' || site.options.environment || (isOneDeployment && !config.domains)
  const unlistedEnvironment =
    isFinal || decision.name !== PRODUCTION ? decision.name : (config.domains?.get('*') ?? PRODUCTION)
  const variables = servedFrom === 'policy' && !isFinal ? await variablesOfBuild(prepared) : undefined
  return {
    environment: decision.name,
    canBePromoted: !isFinal,
    hadEvidence: !decision.isDefault,
    ignoredVariables: variablesToIgnore(options, server),
    unlistedEnvironment,
    indexing:
      servedFrom === 'file' ? environmentOf(config, decision.name).indexing : rulesByHost(config, unlistedEnvironment),
    bakedPaths: server.bakedPaths ?? [],
    ...(variables && { perRequestFix: runOnServer(server), addressVariables: variables }),
  }
}

function variablesToIgnore({ env, dotenv = {} }: Clues, server: ServerFacts): Variables {
  const fromFiles = server.readsDotenv ? decidingVariables(dotenv).map((name) => [name, dotenv[name]]) : []
  const stages = STAGE_VARIABLES.filter((name) => env[name] !== undefined).map((name) => [name, env[name]])
  return Object.fromEntries([...stages, ...fromFiles])
}

export function policyOf({ servedFrom, config, facts, file }: Prepared, build: BuildRecord): Policy {
  const policy = compilePolicy(config, facts)
  // The built environment's file is the very one that is logged.
  const built = policy.environments.find(({ name }) => name === build.environment)
  if (built) Object.assign(built, { text: file.text, fault: undefined })
  return { ...policy, domains: servedFrom === 'file' ? undefined : policy.domains, build }
}

/** What would make a config function work in the build and go wrong on the server. */
export function perRequestProblems(prepared: Prepared, server: ServerFacts, { bakedPaths }: BuildRecord): Diagnostic[] {
  const { servedFrom, loaded, config, options, variablesRead } = prepared
  if (servedFrom !== 'config' || !loaded.isFunction) return []
  const problems: Diagnostic[] = []

  const everything = environmentOf(config, PRODUCTION).indexing.find(
    (rule) => isNoindexOfSite(rule) && matchesEverything(rule.pattern),
  )
  if (everything && bakedPaths.length > 0)
    problems.push(
      mistake(
        'noindex-fixed',
        'comes from a function, which may give another answer on the server. But this noindex would be baked into the build, for all of production.',
        "Don't work it out from host or env. Put it under environments.<name>, and choose that environment with domains.",
        { path: everything.path },
      ),
    )

  const onlyInFiles = [...variablesRead].filter((name) => options.env[name] === undefined && options.dotenv?.[name])
  if (onlyInFiles.length > 0 && !server.readsDotenv)
    problems.push(
      mistake(
        'per-request-needed',
        `The config reads ${onlyInFiles.join(', ')} from a .env file, and the built server reads none.`,
        'Set it as a real environment variable, for the build and for the server.',
      ),
    )
  return problems
}
