// A statement is what the user or the platform says the environment is. It decides, whatever else a build can see.
import { quote } from '../diagnostics/text.js'
import { lookUpHost } from '../protocol/hosts.js'
import { type Choices, type Clues, type Decision, knownName, PRODUCTION, stop, stopAt } from './decision.js'
import { type PlatformEvidence, platformEvidence } from './from-platforms.js'
import { environmentOfWord, STAGE_VARIABLES } from './staging.js'

export interface Situation extends Clues {
  choices: Choices
  platform: PlatformEvidence
}

export type Statement = (situation: Situation) => Decision | undefined

/**
 * The first row that speaks decides. A platform that says production is not here, because a staging project has a
 * production deployment too. It points to the live site, and counts if nothing points to staging.
 */
export const STATEMENTS: readonly Statement[] = [
  byListedDomain,
  byOption,
  byRobotsEnv,
  ({ platform }) => platform.other,
  byProjectSettings,
  byBuild,
  byUnlistedDomain,
]

// Adding keys after a spread takes Node 20 several microseconds, and a server comes here for a request.
export const situationOf = (clues: Clues, choices: Choices): Situation =>
  Object.assign({}, clues, { choices, platform: platformEvidence(clues.env, choices, clues.stage ?? 'file-build') })

/** The first answer that one of `questions` gives. Those after it are not asked, since one may stop the build. */
export function firstAnswer<S, T>(
  questions: readonly ((situation: S) => T | undefined)[],
  situation: S,
): T | undefined {
  return questions.reduce<T | undefined>((answer, ask) => answer ?? ask(situation), undefined)
}

const BY_DEFAULT: Decision = { name: PRODUCTION, source: 'nothing marks this as a preview', isDefault: true }

/** The decision where nothing points to staging: production, or the second public site that the mode names. */
export function liveSite(situation: Situation): Decision {
  const secondSite = byMode(situation, true)
  return { ...(situation.platform.production ?? BY_DEFAULT), ...(secondSite && { ...secondSite, isDefault: false }) }
}

function byListedDomain({ host, choices: { domains } }: Situation): Decision | undefined {
  const name = host && domains && lookUpHost(domains, host)
  return name ? { name, source: 'domains lists this host', isByDomain: true } : undefined
}

function byOption({ environment, choices }: Situation): Decision | undefined {
  if (!environment?.trim()) return undefined
  return { name: knownName(environment, 'The environment', choices), source: 'you asked for it by name' }
}

function byRobotsEnv({ env, choices, platform }: Situation): Decision | undefined {
  if (!env.ROBOTS_ENV?.trim()) return undefined
  const name = knownName(env.ROBOTS_ENV, 'ROBOTS_ENV', choices)
  const { other, unknownBranch, isJobLabel } = platform
  const isPlatformsName = name !== PRODUCTION && [other?.name, env[other?.variable ?? '']].includes(name)
  if (choices.publicNames.has(name) && !isPlatformsName) {
    // A platform's settings usually give a variable to every deployment.
    if (other && !isJobLabel)
      stop(
        'environment-conflict',
        `ROBOTS_ENV is ${quote(name)}, but ${other.source}: this is a preview, and would be open to crawlers.`,
        'Set ROBOTS_ENV for production deployments only.',
      )
    if (unknownBranch) stopAt(unknownBranch)
  }
  return { name, source: `ROBOTS_ENV is ${quote(name)}`, variable: 'ROBOTS_ENV' }
}

/** `ROBOTS_ENV` in a `.env` file, the mode, or a variable such as `APP_ENV`. None of them overrules a platform. */
export function byProjectSettings(situation: Situation, byVariable: Statement = byStageVariable): Decision | undefined {
  const { choices, platform } = situation
  const inFile = situation.settingInDotenv?.()
  const decision = inFile && inFile.name !== PRODUCTION ? inFile : (byMode(situation, false) ?? byVariable(situation))
  if (!decision) return undefined

  const against = (inFile?.name === PRODUCTION ? inFile : platform.production)?.source
  if (against)
    stop(
      'environment-conflict',
      `${against}, but ${decision.source}.`,
      `Set ROBOTS_ENV in this deployment's own variables: to ${quote(decision.name)}, or to "production" only if this is the live site.`,
    )
  if (platform.unknownBranch && choices.publicNames.has(decision.name)) stopAt(platform.unknownBranch)
  return decision
}

/** A mode for a second public site, such as "de", says which site is built, and not whether this is a preview of it. */
function byMode({ mode = '', choices }: Situation, isSecondSite: boolean): Decision | undefined {
  const name = choices.names.get(mode.trim().toLowerCase())
  if (!name || name === PRODUCTION) return undefined
  const namesSecondSite = choices.publicNames.has(name) && !environmentOfWord(name, choices.names)
  return namesSecondSite === isSecondSite ? { name, source: `the mode is ${quote(mode)}` } : undefined
}

function byStageVariable({ env, dotenv, choices }: Situation): Decision | undefined {
  for (const variable of STAGE_VARIABLES) {
    const own = env[variable]
    // Build tools set NODE_ENV themselves, so there it doesn't replace the file's.
    const isFromFile = own === undefined || (variable === 'NODE_ENV' && own === PRODUCTION)
    const value = isFromFile ? dotenv?.[variable] : own
    // Nuxt's SEO modules take any other value than production for a site that must stay out of search.
    const isNuxtCopy = variable === 'NUXT_SITE_ENV' && !/^\s*(production)?\s*$/i.test(value ?? '')
    const name = value && (environmentOfWord(value, choices.names) ?? (isNuxtCopy && 'staging'))
    if (name) return { name, source: `${variable}${isFromFile ? ' in a .env file' : ''} is ${quote(value)}`, variable }
  }
  return undefined
}

function byBuild({ built, choices }: Situation): Decision | undefined {
  if (!built || built === PRODUCTION) return undefined
  return { name: knownName(built, "The build's environment", choices), source: 'the build was for it' }
}

function byUnlistedDomain({ stage, built, choices, platform }: Situation): Decision | undefined {
  const name = stage === 'request' && choices.domains?.get('*')
  if (!name) return undefined
  if (platform.unclear && !platform.production && !built && choices.publicNames.has(name)) stopAt(platform.unclear)
  return { name, source: "domains doesn't list this host" }
}
