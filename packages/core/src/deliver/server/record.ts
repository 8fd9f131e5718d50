import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { type Diagnostic, mistake } from '../../diagnostics/diagnostic.js'
import { type Clues, PRODUCTION } from '../../environment/decision.js'
import { platformEvidence } from '../../environment/from-platforms.js'
import { decidingVariables, type Variables } from '../../environment/platforms.js'
import { STAGE_VARIABLES } from '../../environment/staging.js'
import { environmentOf } from '../../generate/generate.js'
import { basePath } from '../../generate/sitemaps.js'
import { compilePolicy } from '../../policy/compile.js'
import { rulesByHost } from '../../policy/rules-by-host.js'
import { isNoindexOfSite } from '../../protocol/indexing.js'
import { matchesEverything } from '../../protocol/pattern.js'
import type { BuildRecord, Policy } from '../../runtime/policy.js'
import type { Server } from '../adapter.js'
import { givenHeadersChannel } from '../indexing/headers-file.js'
import { needsOf } from '../indexing/needs.js'
import { deliver, type Need } from '../indexing/planner.js'
import type { Prepared } from '../prepare.js'
import { indexableFiles, servedNames } from '../static/files.js'

export function recordOf({ adapter, config, decision, loaded, options }: Prepared): BuildRecord {
  const { site, serves, server } = adapter
  const isOneDeployment = serves === 'route' && platformEvidence(options.env, config, 'server-build').isOneDeployment
  const isFinal = serves === 'file' || site.options.environment || (isOneDeployment && !config.domains)
  const unlistedEnvironment =
    isFinal || decision.name !== PRODUCTION ? decision.name : (config.domains?.get('*') ?? PRODUCTION)
  return {
    environment: decision.name,
    standing: isFinal ? 'final' : decision.isDefault ? 'default' : 'evident',
    weighedVariables: weighedIn(options, server),
    unlistedEnvironment,
    indexing:
      serves === 'file' ? environmentOf(config, decision.name).indexing : rulesByHost(config, unlistedEnvironment),
    bakedPaths: server?.bakedPaths ?? [],
    perRequestFix: loaded.isFunction && serves === 'route' ? server?.perRequestFix : undefined,
  }
}

function weighedIn({ env, dotenv = {} }: Clues, server: Server | undefined): Variables {
  const fromFiles = server?.readsDotenv ? decidingVariables(dotenv).map((name) => [name, dotenv[name]]) : []
  const stages = STAGE_VARIABLES.filter((name) => env[name] !== undefined).map((name) => [name, env[name]])
  return Object.fromEntries([...stages, ...fromFiles])
}

export function policyOf({ adapter, config, facts, file }: Prepared, build: BuildRecord): Policy {
  const policy = compilePolicy(config, facts)
  // The built environment's file is the very one that is logged.
  const built = policy.environments.find(({ name }) => name === build.environment)
  if (built) Object.assign(built, { text: file.text, fault: undefined })
  return { ...policy, domains: adapter.serves === 'file' ? undefined : policy.domains, build }
}

/** Hands the server's channel its rules, and gives what stands in the way. */
export function deliverByServer(prepared: Prepared, record: BuildRecord): Diagnostic[] {
  const { indexing } = record
  const { server } = prepared.adapter
  if (!server) return []
  const needs = indexing.map((rule): Need => ({ rule, target: 'server', files: [] }))
  const problems = [...deliver(needs, [server.channel]), ...perRequestProblems(prepared, record)]
  const { cdnFolder } = server
  if (!cdnFolder || indexing.length === 0 || !existsSync(cdnFolder)) return problems

  const base = basePath(prepared.facts.base)
  const files = indexableFiles(servedNames(cdnFolder), base)
  const onCdn = needsOf(indexing, { files, base, otherUrls: 'server' }).needs
  return [...problems, ...deliver(onCdn, [givenHeadersChannel(join(cdnFolder, '_headers'))])]
}

/** What would make a config function work in the build and go wrong on the server. */
export function perRequestProblems(prepared: Prepared, { bakedPaths }: BuildRecord): Diagnostic[] {
  const { adapter, loaded, config, options, variablesRead } = prepared
  const { serves, server } = adapter
  if (serves !== 'config' || !loaded.isFunction) return []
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
  if (onlyInFiles.length > 0 && !server?.readsDotenv)
    problems.push(
      mistake(
        'per-request-needed',
        `The config reads ${onlyInFiles.join(', ')} from a .env file, and the built server reads none.`,
        'Set it as a real environment variable, for the build and for the server.',
      ),
    )
  return problems
}
