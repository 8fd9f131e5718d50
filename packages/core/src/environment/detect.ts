import { type Diagnostic, mistake } from '../diagnostics/diagnostic.js'
import { RobotsError } from '../diagnostics/error.js'
import { suggest } from '../diagnostics/suggest.js'
import { quote } from '../diagnostics/text.js'
import { lookUpHost } from '../protocol/hosts.js'
import { type Choices, type Decision, type PlatformEvidence, PRODUCTION, platformEvidence } from './evidence.js'
import { isOn, reader, type Stage, type Variables } from './platforms.js'

export interface Clues {
  environment?: string
  env: Variables
  mode?: string
  /** `ROBOTS_ENV` from a `.env` file, which stands in for the mode. */
  dotenvName?: string
  /** @default 'file-build' */
  stage?: Stage
  /** For a request: its host, and the environment that the server's build had evidence for. */
  host?: string
  built?: string
}

function stop(diagnostic: Diagnostic): never {
  throw new RobotsError([diagnostic])
}

/** Which environment a build or a request is for. The steps are those of docs/environments.md, in order. */
export function detectEnvironment(clues: Clues, choices: Choices): Decision {
  const { stage = 'file-build', host, built } = clues
  const domains = stage === 'request' ? choices.domains : undefined
  const listed = domains && host && lookUpHost(domains, host)
  if (listed) return { name: listed, source: 'domains lists this host', isByDomain: true }

  const platform = platformEvidence(clues.env, choices, stage)
  const told = namedEnvironment(clues, choices, platform) ?? platform.other ?? modeEnvironment(clues, choices, platform)
  if (told) return told
  if (built && built !== PRODUCTION)
    return { name: knownName(built, "The build's environment", choices), source: 'the build was for it' }

  const unlisted = domains?.get('*')
  const mayOpen = !unlisted || choices.publicNames.has(unlisted)
  if (platform.unclear && mayOpen && !built && !platform.production) stop(platform.unclear)
  if (unlisted) return { name: unlisted, source: "domains doesn't list this host" }
  return platform.production ?? (stage === 'request' ? BY_DEFAULT : withoutPlatform(clues))
}

const BY_DEFAULT: Decision = { name: PRODUCTION, source: 'nothing marks this as a preview', isDefault: true }

function withoutPlatform(clues: Clues): Decision {
  const read = reader(clues.env)
  if (read('TURBO_HASH') && isOn(read('CI')))
    stop(
      mistake(
        'environment-unclear',
        'This is a Turborepo task in CI, and Turborepo hides the variables that tell production from a preview.',
        `Add "env": ["ROBOTS_ENV"] to the task in turbo.json and set ROBOTS_ENV, or list your host's variables there, such as "NETLIFY" and "CONTEXT". Not passThroughEnv, which would share one cache entry.`,
      ),
    )
  if (read('GITHUB_REF').startsWith('refs/pull/'))
    return { name: 'preview', source: 'GitHub Actions is building a pull request', variable: 'GITHUB_REF' }
  const hiding = read('TURBO_HASH') ? ", though Turborepo hides the variables that turbo.json doesn't list" : ''
  return { ...BY_DEFAULT, source: BY_DEFAULT.source + hiding }
}

/** The environment that the user names outright, by the option or by `ROBOTS_ENV`. */
function namedEnvironment(clues: Clues, choices: Choices, platform: PlatformEvidence): Decision | undefined {
  if (clues.environment?.trim())
    return { name: knownName(clues.environment, 'The environment', choices), source: 'asked for by name' }
  const value = clues.env.ROBOTS_ENV
  if (!value?.trim()) return undefined
  const name = knownName(value, 'ROBOTS_ENV', choices)
  if (name === PRODUCTION && platform.other)
    stop(
      mistake(
        'environment-conflict',
        `ROBOTS_ENV is "production", but ${platform.other.source}: this is a preview, and would be open to crawlers.`,
        "Set ROBOTS_ENV for production deployments only. To open a preview, name an environment with access: 'public'.",
      ),
    )
  return { name, source: `ROBOTS_ENV is ${quote(name)}`, variable: 'ROBOTS_ENV' }
}

export function knownName(given: string, subject: string, { names }: Pick<Choices, 'names'>): string {
  return (
    names.get(given.trim().toLowerCase()) ??
    stop(
      mistake(
        'environment-unknown',
        `${subject} ${quote(given)} is not a known environment.`,
        `${suggest(given.trim(), [...names.values()])} Any other must be declared under environments.`,
      ),
    )
  )
}

function modeEnvironment(
  { mode, dotenvName }: Clues,
  choices: Choices,
  platform: PlatformEvidence,
): Decision | undefined {
  const fromFile = dotenvName?.trim()
  const modeName = choices.names.get(mode?.trim().toLowerCase() ?? '') ?? PRODUCTION
  if (fromFile?.toLowerCase() === PRODUCTION && modeName !== PRODUCTION)
    stop(
      mistake(
        'environment-conflict',
        `The mode is ${quote(modeName)}, but ROBOTS_ENV in a .env file is "production".`,
        'Move it to .env.production.',
      ),
    )
  const given = fromFile || mode?.trim()
  if (!given || given.toLowerCase() === PRODUCTION) return undefined
  const source = `${fromFile ? 'ROBOTS_ENV in a .env file' : 'the mode'} is ${quote(given)}`
  const name = choices.names.get(given.toLowerCase())
  if (name && platform.production)
    stop(
      mistake(
        'environment-conflict',
        `${platform.production.source}, but ${source}.`,
        `Set ROBOTS_ENV in this deployment's own variables, to "production" or ${quote(name)}.`,
      ),
    )
  if (name) return { name, source }
  if (platform.production) return undefined
  stop(
    mistake(
      'environment-unclear',
      `This may or may not be production: ${source}, which is not a known environment.`,
      `Set ROBOTS_ENV (in .env.${mode ?? 'production'}, for one), or declare ${quote(given)} under environments with its access.`,
    ),
  )
}
