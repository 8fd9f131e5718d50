import { ciEnvironment } from './ci.js'
import { detectEnvironment } from './detect.js'
import { type Choices, type Clues, type Decision, stopUnclear } from './evidence.js'
import { isOn, PLATFORMS, reader, type Variables } from './platforms.js'
import { STAGE_VARIABLES } from './staging.js'

/** The chain, with a build's own step: what the CI system says. */
export function environmentOfBuild(clues: Clues, choices: Choices): Decision {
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
