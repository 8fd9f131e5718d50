import { detectEnvironment } from '../environment/detect.js'
import { type Choices, choicesOf, type Decision } from '../environment/evidence.js'
import { processEnv, type Variables } from '../environment/platforms.js'
import type { EnvironmentPolicy, Policy } from './policy.js'

export interface ServerOptions {
  /** The environment to serve, unless `domains` lists the host. By default it is detected. */
  environment?: string
  /** The environment variables. Defaults to `process.env`. */
  env?: Variables
  /** The build's mode, as in `vite build --mode staging`. */
  mode?: string
  /** Takes the domain from `X-Forwarded-Host`. Set it only behind a proxy that overwrites that header. */
  trustProxy?: boolean
}

export interface Chosen extends Decision {
  environment: EnvironmentPolicy
}

/** Gives a function that finds the environment of a request's host, and throws where that is unclear. */
export function environmentChooser(policy: Policy, options: ServerOptions): (host: string | undefined) => Chosen {
  const { environments, build, domains } = policy
  const choices: Choices = { ...choicesOf(environments), ...policy, domains: domains && new Map(domains) }
  return (host) => {
    const decision = detectEnvironment(
      {
        stage: 'request',
        host,
        environment: options.environment ?? (build?.standing === 'final' ? build.environment : undefined),
        env: without(options.env ?? processEnv(), build?.weighedVariables),
        mode: options.mode,
        built: build?.standing === 'evident' ? build.environment : undefined,
      },
      choices,
    )
    return { ...decision, environment: environments.find(({ name }) => name === decision.name) ?? environments[0] }
  }
}

function without(env: Variables, weighed: Variables = {}): Variables {
  const repeated = Object.keys(weighed).filter((name) => env[name] === weighed[name])
  if (repeated.length === 0) return env
  return Object.create(env, Object.fromEntries(repeated.map((name) => [name, { value: undefined }])))
}
