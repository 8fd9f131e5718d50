import type { Diagnostic } from '../../diagnostics/diagnostic.js'
import type { Decision } from '../../environment/evidence.js'
import type { Variables } from '../../environment/platforms.js'
import { nxProblems } from './nx.js'
import { turboProblems } from './turbo.js'

/** A cached task must have the variable that decides in its key. Where nothing decides, that is `ROBOTS_ENV`. */
export function cacheProblems(decision: Decision, root: string, env: Variables): Diagnostic[] {
  const variable = decision.isDefault ? 'ROBOTS_ENV' : decision.variable
  return variable ? [...turboProblems(variable, root, env), ...nxProblems(variable, env)] : []
}
