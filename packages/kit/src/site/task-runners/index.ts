// Turborepo and Nx reuse a build while its cache key is the same, so what decides the environment must be in that key.
import { type Diagnostic, distinct, mistake, quote } from '@robotsmith/core/diagnostics'
import {
  ciJobOf,
  ciSystemOf,
  isInCi,
  PLATFORMS,
  reader,
  settingHint,
  type Variables,
} from '@robotsmith/core/environment'
import type { Generated } from '@robotsmith/core/generate'
import { displayPath } from '../../files/paths.js'
import type { LoadedConfig } from '../../load/load-config.js'
import type { SplitVariables } from '../../load/variables.js'
import { isDecidedByJob } from '../command-hints.js'
import { nxTask } from './nx.js'
import type { CacheKey } from './task.js'
import { turboTasks } from './turbo.js'

export interface TaskCheck {
  problems: Diagnostic[]
  /** The build wouldn't see ROBOTS_ENV, even if it is set. */
  hidesSetting: boolean
}

const RISK = 'so a preview could be published as production, or the reverse.'

/** Without `generated`, the environment was unclear. One that `isNamed` by an option depends on no variable. */
export function checkRunningTask(
  root: string,
  { env, fileOf }: SplitVariables,
  generated: (Generated & { loaded: LoadedConfig }) | undefined,
  isNamed: boolean,
): TaskCheck {
  const read = reader(env)
  const { variable, isByPlatform } = generated?.decision ?? {}
  const ofPlatform = generated
    ? isByPlatform && variable
    : PLATFORMS.map((platform) => platform.report(read)).find(Boolean)?.variable
  const isByJob = !isNamed && !ofPlatform && isInCi(env)
  // These variables and files must be in the cache key.
  const variables = isNamed ? [] : [...new Set(['ROBOTS_ENV', ofPlatform || (!isByJob && variable) || 'ROBOTS_ENV'])]
  const files = [generated?.loaded.file, variable && !env[variable] ? fileOf?.(variable) : undefined].filter(
    (file) => file !== undefined,
  )
  // In CI, only ROBOTS_ENV can stand for the variables of the job, which differ in each run and would end all caching.
  const needsSetting = isByJob && !read('ROBOTS_ENV') && variable !== 'ROBOTS_ENV'

  const tasks = [env.TURBO_HASH ? turboTasks(root, env, variables) : [], (env.NX_TASK_HASH && nxTask(env)) || []].flat()
  const problems: Diagnostic[] = []
  for (const { runner, code, key } of tasks) {
    const missing = key ? variables.filter(key.lacks) : variables
    const names = missing.join(' and ')
    // A hidden ROBOTS_ENV may well be set, so the build can't say that it isn't.
    const isHidden = key?.hides('ROBOTS_ENV')
    if (!key && names) {
      const message = `${runner} could not be asked for this task's cache key. It may lack ${names}, ${RISK}`
      const hint = `Make sure that the task's "env" has ${names}. "turbo run build --dry" in this folder shows what fails.`
      problems.push({ code, severity: 'warning', message, hint })
    } else if (key && names) {
      const fault = key.isCached ? `${runner}'s cache key lacks ${names}` : `${runner} hides ${names} from this task`
      const inCi = isHidden && needsSetting ? ' In CI, the job must also set ROBOTS_ENV.' : ''
      problems.push(mistake(code, `${fault}, ${RISK}`, key.hintFor(missing) + inCi))
    }
    for (const file of files) {
      const hint = key?.hintForFile(file)
      const message = `${runner}'s inputs leave out ${displayPath(file)}, so a change there could leave the old robots.txt in place.`
      if (hint) problems.push(mistake(code, message, hint))
    }
    if (needsSetting && !isHidden && !decidesAfresh(key, env))
      problems.push(
        mistake(code, `This ${runner} task runs in CI with no ROBOTS_ENV, ${RISK}`, hintToSet(env, generated)),
      )
  }
  return { problems: distinct(problems), hidesSetting: !isNamed && tasks.some(({ key }) => key?.hides('ROBOTS_ENV')) }
}

/** A task that is never cached can go by CI's own variables, if it sees them. */
function decidesAfresh(key: CacheKey | undefined, env: Variables): boolean {
  const job = ciJobOf(env)
  return key?.isCached === false && (key.seesAll || Boolean(job?.branch || job?.tag || job?.pullRequestVariable))
}

function hintToSet(env: Variables, generated: Generated | undefined): string {
  const forLiveSite = 'The build of the live site needs it too, as "production".'
  if (!generated) return `Set it as the message above says. ${forLiveSite}`
  const { decision, config } = generated
  // A hint that goes by the branch would overrule a mode or a variable that says staging.
  if (!decision.isDefault && !isDecidedByJob(decision, env))
    return `Set ROBOTS_ENV to ${quote(decision.name)} for this build, since ${decision.source}. ${forLiveSite}`
  const unseen = `Or, if Turborepo hides your platform's variables, list those under "env", such as "NETLIFY" and "CONTEXT".`
  return `${settingHint(env, config.productionBranches)}${ciSystemOf(env) || !env.TURBO_HASH ? '' : ` ${unseen}`}`
}
