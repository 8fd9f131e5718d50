import { readFileSync } from 'node:fs'
import { errorOf, quote, RobotsError } from '@robotsmith/core/diagnostics'
import { otherRulesBaked, type Policy } from '@robotsmith/core/runtime'
import { isFile } from '@robotsmith/kit'
import { inDistDir, type Project } from './site.js'
import { envBeforeDotenv } from './start-env.js'

export const policyFile = (project: Project): string => inDistDir(project, 'robotsmith-policy.json')

/** Stops `next start` where its `ROBOTS_ENV` asks for something that the build can't give. */
export function refuseOtherEnvironment(project: Project): void {
  const asked = (envBeforeDotenv(project.root) ?? process.env).ROBOTS_ENV?.trim().toLowerCase()
  // The option outranks the variable.
  if (!asked || project.options.environment || !isFile(policyFile(project))) return
  const policy: Policy = JSON.parse(readFileSync(policyFile(project), 'utf8'))
  const environment = policy.environments.find(({ name }) => name.toLowerCase() === asked)
  if (environment?.name === policy.build?.environment) return
  if (policy.build && !policy.build.canBePromoted) {
    const message = `ROBOTS_ENV names another environment than ${quote(policy.build.environment)}, which this build's robots.txt was made for.`
    throw errorOf('environment-fixed', message, 'Build again with this ROBOTS_ENV.')
  }
  const misfit = environment && otherRulesBaked(policy, { name: environment.name, source: '', environment }, undefined)
  if (misfit?.isFatal) throw new RobotsError([misfit.diagnostic])
}
