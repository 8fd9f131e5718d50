// What the user says of the environment: outright, or by a mode or a variable of their own.
import { mistake } from '../diagnostics/diagnostic.js'
import { quote } from '../diagnostics/text.js'
import {
  type Choices,
  type Clues,
  type Decision,
  type PlatformEvidence,
  PRODUCTION,
  stop,
  stopUnclear,
} from './evidence.js'
import { environmentOfWord, STAGE_VARIABLES } from './staging.js'

export function knownName(
  given: string,
  subject: string,
  { names, suggest }: Pick<Choices, 'names' | 'suggest'>,
): string {
  const known = (): string[] => [...names.values()]
  return (
    names.get(given.trim().toLowerCase()) ??
    stop(
      mistake(
        'environment-unknown',
        `${subject} ${quote(given)} is not a known environment.`,
        `${suggest?.(given.trim(), known()) ?? `Use one of: ${known().join(', ')}.`} To use another name, declare it under environments.`,
      ),
    )
  )
}

/** By the option or by `ROBOTS_ENV`. */
export function namedEnvironment(clues: Clues, choices: Choices, platform: PlatformEvidence): Decision | undefined {
  if (clues.environment?.trim())
    return { name: knownName(clues.environment, 'The environment', choices), source: 'you asked for it by name' }
  const value = clues.env.ROBOTS_ENV
  if (!value?.trim()) return undefined
  const name = knownName(value, 'ROBOTS_ENV', choices)
  if (name === PRODUCTION && platform.other)
    stop(
      mistake(
        'environment-conflict',
        `ROBOTS_ENV is "production", but ${platform.other.source}: this is a preview, and would be open to crawlers.`,
        'Set ROBOTS_ENV for production deployments only, or remove it: the platform says which is which.',
      ),
    )
  // On such a platform the variable is usually set for every branch.
  if (name === PRODUCTION && platform.unknownBranch) stop(platform.unknownBranch)
  return { name, source: `ROBOTS_ENV is ${quote(name)}`, variable: 'ROBOTS_ENV' }
}

/** By `ROBOTS_ENV` in a `.env` file, the mode, or a variable such as `APP_ENV`. None of them overrules a platform. */
export function impliedEnvironment(clues: Clues, choices: Choices, platform: PlatformEvidence): Decision | undefined {
  const { mode = '', dotenv } = clues
  const fromFile = dotenv?.ROBOTS_ENV?.trim()
  const isProduction = (text: string): boolean => text.trim().toLowerCase() === PRODUCTION
  const byMode = choices.names.get(mode.trim().toLowerCase())
  const modeSource = `the mode is ${quote(mode)}`
  let implied = byMode && byMode !== PRODUCTION ? { name: byMode, source: modeSource } : byVariable(clues, choices)

  if (fromFile && !isProduction(fromFile)) {
    const name = knownName(fromFile, 'In a .env file, ROBOTS_ENV', choices)
    implied = { name, source: `ROBOTS_ENV in a .env file is ${quote(name)}`, variable: 'ROBOTS_ENV' }
  } else if (fromFile && implied)
    stop(
      mistake(
        'environment-conflict',
        `ROBOTS_ENV in a .env file is "production", but ${implied.source}.`,
        "Remove that line from the .env file. If this is production, set ROBOTS_ENV in this deployment's own variables.",
      ),
    )

  if (implied && platform.production)
    stop(
      mistake(
        'environment-conflict',
        `${platform.production.source}, but ${implied.source}.`,
        `Set ROBOTS_ENV in this deployment's own variables: to ${quote(implied.name)}, or to "production" only if this is the live site.`,
      ),
    )
  if (implied && platform.unknownBranch && choices.publicNames.has(implied.name)) stop(platform.unknownBranch)
  if (!implied && !fromFile && mode.trim() && !byMode && !platform.production)
    stopUnclear(
      `${modeSource}, which is not a known environment`,
      `Set ROBOTS_ENV in .env.${mode}: to "staging", or to "production" only if this mode builds the live site.`,
    )
  return implied
}

function byVariable({ env, dotenv }: Clues, { names }: Choices): Decision | undefined {
  for (const variable of STAGE_VARIABLES) {
    const own = env[variable]
    // Build tools set NODE_ENV themselves, so there it doesn't replace the file's.
    const isFromFile = own === undefined || (variable === 'NODE_ENV' && own === PRODUCTION)
    const value = isFromFile ? dotenv?.[variable] : own
    const name = value && environmentOfWord(value, names)
    if (name) return { name, source: `${variable}${isFromFile ? ' in a .env file' : ''} is ${quote(value)}`, variable }
  }
  return undefined
}
