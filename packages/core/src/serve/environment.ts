import { domainEntry } from '../config/domains.js'
import type { Environment, ValidConfig } from '../config/validate.js'
import { RobotsError } from '../diagnostics/error.js'
import { type Clues, knownName, modeEnvironment, namedEnvironment } from '../environment/detect.js'
import { PRODUCTION, platformEvidence } from '../environment/evidence.js'
import { environmentOf } from '../generate/generate.js'

export interface Chosen {
  environment: Environment
  isByDomain: boolean
}

/** The environment of one request. The steps are those of docs/per-request.md, in order. `built` is what the build had evidence for. */
export function chooseEnvironment(config: ValidConfig, host: string | undefined, clues: Clues, built?: string): Chosen {
  const { domains } = config
  const listed = domains && host !== undefined ? domains.get(domainEntry(domains, host) ?? '') : undefined
  if (listed) return { environment: environmentOf(config, listed), isByDomain: true }

  const evidence = platformEvidence(clues.env, config, true)
  const told =
    (namedEnvironment(clues, config, evidence) ?? evidence.other ?? modeEnvironment(clues, config, evidence))?.name ??
    (built && built !== PRODUCTION ? knownName(built, "The build's environment", config) : undefined)
  const environment = environmentOf(config, told ?? domains?.get('*') ?? PRODUCTION)
  const isGuess = !told && !built && !evidence.production
  if (isGuess && evidence.unclear && environment.access === 'public') throw new RobotsError([evidence.unclear])
  return { environment, isByDomain: false }
}
