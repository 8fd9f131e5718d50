import { type Build, builtCodeOf } from './branches.js'
import { BUILD_STATEMENTS, settingInDotenv } from './build-statements.js'
import { ciJobOf } from './ci.js'
import { type Choices, type Clues, type Decision, stopAt } from './decision.js'
import { LIVE_SIGNS } from './live-signs.js'
import { STAGING_SIGNS } from './staging-signs.js'
import { firstAnswer, liveSite, STATEMENTS, situationOf } from './statements.js'

/**
 * What the user or the platform states decides. From anything else we conclude only what all the sources agree on.
 * Where they disagree, the build stops and asks.
 */
export function environmentOfBuild(clues: Clues, choices: Choices): Decision {
  const situation = situationOf({ ...clues, settingInDotenv: () => settingInDotenv(clues, choices) }, choices)
  const stated = firstAnswer([...STATEMENTS, ...BUILD_STATEMENTS], situation)
  if (stated) return stated

  const ci = ciJobOf(clues.env)
  const build: Build = { ...situation, ci, code: builtCodeOf(ci, situation) }
  const forStaging = STAGING_SIGNS.flatMap((find) => find(build) ?? [])
  const forLive = firstAnswer(LIVE_SIGNS, build)
  const proof = forStaging.find(({ concludes }) => concludes)
  if (proof?.concludes && !forLive) return { ...proof.concludes, source: proof.reason }

  const [doubt] = forStaging
  if (!doubt || clues.isReadOnly) return liveSite(situation)
  stopAt(proof ? { ...proof, reason: `${proof.reason}, but ${forLive}` } : doubt)
}
