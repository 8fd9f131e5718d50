// The commands that our hints advise. People paste them unread, so none may open staging or close the live site.
import { ciSystemOf, type Decision, PRODUCTION, type Variables } from '@robotsmith/core/environment'

/** For a tool that we can't work in, and before the environment is known. */
export const RUN_BEFORE_BUILD =
  'run "robotsmith build --out public/robots.txt" before each build. It doesn\'t see a build\'s mode, so add --env staging for a staging site.'

/** Whether CI's own variables decided. */
export function isDecidedByJob({ variable }: Decision, env: Variables): boolean {
  const system = ciSystemOf(env)
  return variable !== undefined && [system?.branch, system?.pullRequest?.[0]].includes(variable)
}

/**
 * Advises the command that finishes a folder as this build's environment. The command sees a platform's and CI's
 * variables by itself, but not a mode, an option, or a variable that was set for the build's command alone.
 */
export function runAfterBuild(folder: string, decision: Decision, env: Variables): string {
  const command = `robotsmith build --out ${folder}/`
  const { name, isByPlatform } = decision
  if (name === PRODUCTION || isByPlatform || isDecidedByJob(decision, env))
    return `Run "${command}" as the last step of the same script`
  return `Run "${command} --env ${name}" as the last step of the script that builds ${name}. If that script builds other environments too, leave out --env, and set ROBOTS_ENV for the whole script`
}
