import { hostName } from '../config/domains.js'
import type { ConfigInput } from '../config/types.js'
import { type ValidConfig, validate } from '../config/validate.js'
import { stopOnErrors } from '../diagnostics/error.js'
import { processEnv } from '../environment/platforms.js'
import { type GenerateOptions, siteFacts } from '../generate/generate.js'
import type { SiteFacts } from '../generate/sitemaps.js'
import { type Chosen, chooseEnvironment } from './environment.js'

export interface HandlerOptions extends GenerateOptions {
  /** Takes the domain from `X-Forwarded-Host`. Set it only behind a proxy that overwrites that header. */
  trustProxy?: boolean
}

/** What an adapter's build tells its server. */
export interface Handover extends SiteFacts {
  /** The build's environment, where there was evidence for it. */
  environment?: string
  /** Whether that environment outranks the server's own variables. */
  isFinal?: boolean
  /** Whether the route is prerendered, and so has no request. */
  isStatic?: boolean
  /** `true` where pages get their noindex for each request. Otherwise the fingerprint of production's, which the build fixed. */
  noindex?: true | number
}

export interface Resolved extends Chosen {
  config: ValidConfig
  facts: SiteFacts
}

const CONFIG_SECONDS = 5

/** The domain that was asked for, if it is one. Servers put "localhost" in the URL, so the header comes first. */
export function hostOf({ headers, url }: Request, { trustProxy }: HandlerOptions): string | undefined {
  const forwarded = trustProxy ? headers.get('x-forwarded-host')?.split(',')[0] : undefined
  return hostName(forwarded || headers.get('host') || new URL(url).host)
}

/** Gives a function that finds the environment of a host. Nothing is kept for each host. */
export function resolver(
  input: ConfigInput,
  options: HandlerOptions,
  build: Handover,
): (host: string | undefined) => Promise<Resolved> {
  let fixed: ValidConfig | undefined
  return async (host) => {
    const env = options.env ?? processEnv()
    if (typeof input !== 'function') fixed ??= checked(await input)
    const config =
      fixed ?? checked(await beforeDeadline((input as Extract<ConfigInput, CallableFunction>)({ env, host })))
    const environment = options.environment ?? (build.isFinal ? build.environment : undefined)
    const chosen = chooseEnvironment(config, host, { ...options, environment, env }, build.environment)
    const facts = siteFacts({
      site: options.site ?? build.site,
      base: options.base ?? build.base,
      sitemaps: build.sitemaps,
      env,
    })
    return { ...chosen, config, facts }
  }
}

function checked(input: unknown): ValidConfig {
  const { config, diagnostics } = validate(input)
  stopOnErrors(diagnostics)
  return config
}

function beforeDeadline<T>(work: T | Promise<T>): Promise<T> {
  return new Promise((done, fail) => {
    const timer = setTimeout(
      () => fail(new Error(`The config did not resolve in ${CONFIG_SECONDS} seconds.`)),
      CONFIG_SECONDS * 1000,
    )
    Promise.resolve(work)
      .then(done, fail)
      .finally(() => clearTimeout(timer))
  })
}
