import type { Diagnostic } from '../../diagnostics/diagnostic.js'
import type { Decision } from '../../environment/decision.js'
import type { SplitVariables } from '../../load/variables.js'
import { nxProblems } from './nx.js'
import { turboProblems } from './turbo.js'
import { turboFileProblems } from './turbo-inputs.js'

/** A cached task must have the variable that decides in its key. Where nothing decides, that is `ROBOTS_ENV`. */
export function cacheProblems(decision: Decision, root: string, { env, fileOf }: SplitVariables): Diagnostic[] {
  const variable = decision.isDefault ? 'ROBOTS_ENV' : decision.variable
  if (!variable) return []
  const file = decision.isDefault || env[variable] ? undefined : fileOf?.(variable)
  return [
    ...turboProblems(variable, root, env),
    ...(file ? turboFileProblems(file, root, env) : []),
    ...nxProblems(variable, env),
  ]
}
