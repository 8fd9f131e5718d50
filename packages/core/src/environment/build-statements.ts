// The statements that only a build has, and that stay out of a server's bundle.
import { quote } from '../diagnostics/text.js'
import { isInCi } from './ci.js'
import { type Choices, type Clues, type Decision, knownName, type Sign } from './decision.js'
import { unclearPlatform, unknownMode } from './for-request.js'
import { reader } from './platforms.js'
import { STAGE_VARIABLES } from './staging.js'
import { byProjectSettings, type Situation, type Statement } from './statements.js'

export const BUILD_STATEMENTS: readonly Statement[] = [
  (situation) => byProjectSettings(situation, byDevelopmentVariable),
  byTestMode,
]

/**
 * A developer's machine and a committed .env file often have these values, and many tools copy such a file into the
 * process. So they count only in CI, and where no file has the same. Live sites have them in NODE_ENV and STAGE.
 */
function byDevelopmentVariable({ env, dotenv = {}, dotenvFiles = [dotenv] }: Situation): Decision | undefined {
  const read = reader(env)
  if (!isInCi(env)) return undefined
  const isInFile = (name: string): boolean => dotenvFiles.some((file) => reader(file)(name) === read(name))
  const variable = STAGE_VARIABLES.find(
    (name) => !/(NODE_ENV|STAGE)$/.test(name) && /^(dev|development|test)$/.test(read(name)) && !isInFile(name),
  )
  if (!variable) return undefined
  const value = read(variable)
  return { name: value === 'test' ? value : 'development', source: `in CI, ${variable} is ${quote(value)}`, variable }
}

/** ROBOTS_ENV in the mode's own .env file says what that mode is for. */
export function unexplainedMode(situation: Situation): Sign | undefined {
  const { mode, dotenv } = situation
  const sign = dotenv?.ROBOTS_ENV?.trim() ? undefined : unknownMode(situation)
  const hint = `Set ROBOTS_ENV in ${quote(`.env.${mode}`)}: to "staging", or to "production" only if this mode builds the live site.`
  return sign && { ...sign, hint }
}

/** These modes build the site to measure or test it. */
function byTestMode(situation: Situation): Decision | undefined {
  const { mode = '' } = situation
  const isForTests =
    /^(analy[sz]e|e2e)$/i.test(mode.trim()) && unexplainedMode(situation) && !unclearPlatform(situation)
  return isForTests ? { name: 'test', source: `the mode is ${quote(mode)}` } : undefined
}

export function settingInDotenv({ dotenv }: Clues, choices: Choices): Decision | undefined {
  if (!dotenv?.ROBOTS_ENV?.trim()) return undefined
  const name = knownName(dotenv.ROBOTS_ENV, 'In a .env file, ROBOTS_ENV', choices)
  return { name, source: `ROBOTS_ENV in a .env file is ${quote(name)}`, variable: 'ROBOTS_ENV' }
}
