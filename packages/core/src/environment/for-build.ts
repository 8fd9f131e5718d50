import { quote } from '../diagnostics/text.js'
import { ciEnvironment } from './ci.js'
import { detectEnvironment } from './detect.js'
import { type Choices, type Clues, type Decision, PRODUCTION, stopUnclear } from './evidence.js'
import { isOn, PLATFORMS, reader, type Variables } from './platforms.js'
import { environmentOfWord, STAGE_VARIABLES } from './staging.js'

export function environmentOfBuild(clues: Clues, choices: Choices): Decision {
  const decision = followChain(clues, choices)
  const { name, variable } = decision
  if (variable?.includes('BRANCH') && !choices.publicNames.has(name))
    refuseOtherCase(String(clues.env[variable]), choices)
  // A mode such as "de" says which site is built, and not whether this is a preview of it.
  const isByMode = !variable && !clues.environment?.trim() && name !== PRODUCTION
  if (!isByMode || !choices.publicNames.has(name) || environmentOfWord(name, choices.names)) return decision
  const otherwise = followChain({ ...clues, mode: undefined }, choices)
  return otherwise.name === PRODUCTION ? decision : otherwise
}

/** Git tells "Main" from "main", but that is more likely a slip than a second branch. */
function refuseOtherCase(branch: string, { productionBranches }: Choices): void {
  const written = productionBranches.find((each) => each !== branch && each.toLowerCase() === branch)
  if (!written) return
  stopUnclear(
    `the branch is ${quote(branch)}, and productionBranch is ${quote(written)}`,
    'Write productionBranch in the same letter case as the branch that you publish. If these are two branches, set ROBOTS_ENV=preview for this one.',
  )
}

/** The chain, with a build's own step: what the CI system says. */
function followChain(clues: Clues, choices: Choices): Decision {
  return detectEnvironment(clues, choices, (platformSaysProduction) => {
    const decision = platformSaysProduction ? undefined : ciEnvironment(clues.env, choices)
    const read = reader(clues.env)
    if (!decision && !platformSaysProduction && read('TURBO_HASH') && isOn(read('CI')))
      stopUnclear(
        'this is a Turborepo task in CI, and Turborepo hides the variables that tell production from a preview',
        `Add "env": ["ROBOTS_ENV"] to the task in turbo.json and set ROBOTS_ENV for each deployment, or list your platform's variables there, such as "NETLIFY" and "CONTEXT". Don't use passThroughEnv, because previews and production would then share one cached build.`,
      )
    return decision
  })
}

/** The names among `env` that a server's choice could go by. */
export function decidingVariables(env: Variables): string[] {
  const names = new Set(['ROBOTS_ENV', ...STAGE_VARIABLES])
  const read = reader(env)
  for (const platform of PLATFORMS) platform.report((name) => names.add(name) && read(name))
  return [...names].filter((name) => env[name] !== undefined)
}
