import { snapshot } from '../config/snapshot.js'
import type { ConfigFunction, ConfigInput } from '../config/types.js'
import { validate } from '../config/validate.js'
import { RobotsError, stopOnErrors } from '../diagnostics/error.js'
import { platformSite, processEnv } from '../environment/platforms.js'
import { type GenerateOptions, siteFacts } from '../generate/generate.js'
import type { SiteFacts } from '../generate/sitemaps.js'
import { compilePolicy } from '../policy/compile.js'
import { indexingMatcher, isForHost } from '../protocol/indexing.js'
import { environmentChooser, type ServerOptions } from '../runtime/choose.js'
import { etagOf } from '../runtime/http.js'
import type { BuildRecord, Policy } from '../runtime/policy.js'
import { createResponder, logOnce, type Responder, type ResponderSource } from '../runtime/responder.js'
import { cacheByHost } from './cache-by-host.js'

export interface HandlerOptions extends GenerateOptions, Pick<ServerOptions, 'trustProxy'> {}

/** What a build tells a server that compiles the config itself. */
export interface Handover {
  facts?: SiteFacts
  build?: BuildRecord
}

const CONFIG_SECONDS = 5

/** Compiles a config when it is first needed. `adapt` may change each policy before it is used. */
export function fromConfig(
  input: ConfigInput,
  options: HandlerOptions & ServerOptions,
  { facts, build }: Handover = {},
  adapt = (policy: Policy): Policy => policy,
): ResponderSource {
  const log = logOnce()
  const compile = (given: unknown): Policy => {
    const { site = facts?.site, base = facts?.base, env = processEnv() } = options
    const { config, diagnostics } = validate(given, options.site, site ?? platformSite(env))
    stopOnErrors(diagnostics)
    return { ...compilePolicy(config, siteFacts({ ...facts, site, base, env })), build }
  }
  const respondWith = (policy: Policy): Responder => createResponder(adapt(policy), options, log)
  const failed = withoutConfig(build)

  if (typeof input === 'function') {
    let last: { json: string; policy: Policy; responder: Responder } | undefined
    const ask = async (host: string | undefined): Promise<Responder> => {
      const given = snapshot(await callInTime(input, options, host))
      const json = JSON.stringify(given)
      // Most functions give every host the same, which is then compiled and held once.
      if (!last || last.json !== json) {
        const policy = compile(given)
        last = { json, policy, responder: respondWith(policy) }
      }
      // An answer that gives this host no file is a failure too, and mustn't replace a good one.
      const { fault } = environmentChooser(last.policy, options)(host).environment
      if (fault) throw fault
      return last.responder
    }
    return cacheByHost(ask, logFailure, failed)
  }
  let responder: Promise<Responder> | undefined
  return () => {
    responder ??= Promise.resolve(input)
      .then(compile)
      .then(respondWith)
      .catch((error) => logFailure(error) ?? failed)
    return responder
  }
}

function logFailure(error: unknown): undefined {
  console.error('[robotsmith]', error instanceof RobotsError ? error.message : error)
}

/** robots.txt is unavailable, and pages are marked as the build had it. */
function withoutConfig(build: BuildRecord | undefined): Responder {
  const rulesAt = indexingMatcher(build?.indexing ?? [])
  return {
    etagOf,
    textFor: () => undefined,
    rulesFor: ({ path, host }) => rulesAt(path).filter((rule) => isForHost(rule, host)),
  }
}

function callInTime(config: ConfigFunction, { env }: HandlerOptions, host: string | undefined): Promise<unknown> {
  return new Promise((done, fail) => {
    const giveUp = (): void => fail(new Error(`The config function did not finish in ${CONFIG_SECONDS} seconds.`))
    const timer = setTimeout(giveUp, CONFIG_SECONDS * 1000)
    Promise.resolve({ env: env ?? processEnv(), host })
      .then(config)
      .then(done, fail)
      .finally(() => clearTimeout(timer))
  })
}
