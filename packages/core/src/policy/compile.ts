import { type Environment, type ValidConfig, validate } from '../config/validate.js'
import { RobotsError, stopOnErrors } from '../diagnostics/error.js'
import { PRODUCTION } from '../environment/decision.js'
import { makeFile } from '../generate/file.js'
import { environmentOf } from '../generate/generate.js'
import { checkServable } from '../generate/serving-checks.js'
import type { SiteFacts } from '../generate/sitemaps.js'
import { signatureOf } from '../protocol/indexing.js'
import type { EnvironmentPolicy, Policy } from '../runtime/policy.js'

const isSameList = <T>(a: T[], b: T[]): boolean => a.length === b.length && a.every((item, at) => item === b[at])

let closed: string | undefined

/** The file of a closed environment that the config says nothing about. */
export function closedText(): string {
  closed ??= makeFile(environmentOf(validate({}).config, 'preview'), {}).text
  return closed
}

/** A fault in one environment's file leaves the others as they are. */
export function compilePolicy(config: ValidConfig, facts: SiteFacts): Policy {
  const production = environmentOf(config, PRODUCTION)
  const isLikeProduction = ({ indexing }: Environment): boolean =>
    isSameList(indexing, production.indexing) || signatureOf(indexing) === signatureOf(production.indexing)
  const compile = (environment: Environment): EnvironmentPolicy => ({
    name: environment.name,
    access: environment.access,
    ...textOrFault(environment, facts),
    indexing: environment !== production && isLikeProduction(environment) ? undefined : environment.indexing,
    sendsOwnHeader: environment.lint?.['noindex-undelivered'] === 'off' || undefined,
  })
  const others = [...config.environments.values()].filter((environment) => environment !== production)
  return {
    environments: [compile(production), ...others.map(compile)],
    closedText: closedText(),
    productionBranches: config.productionBranches,
    requireEnvironment: config.requireEnvironment,
    domains: config.domains && [...config.domains],
    site: production.site?.value ?? facts.site,
  }
}

function textOrFault(environment: Environment, facts: SiteFacts): Pick<EnvironmentPolicy, 'text' | 'fault'> {
  if (!environment.isDeclared && !environment.comment) return { text: closedText() }
  try {
    const file = makeFile(environment, facts)
    stopOnErrors(checkServable(file, facts))
    return { text: file.text }
  } catch (error) {
    if (!(error instanceof RobotsError)) throw error
    return { fault: error.message }
  }
}
