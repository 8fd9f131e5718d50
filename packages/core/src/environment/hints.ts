// The lines to paste after a stop. People paste them unread, so each must be safe for the job's other runs too.
import { type CiSystem, ciSystemOf } from './ci.js'
import { isProductionBranch, productionBranchesOr } from './decision.js'
import type { Situation } from './evidence.js'
import { SET_FOR_DEPLOYMENT } from './from-platforms.js'
import type { Variables } from './platforms.js'

/** Git allows quotes and dollar signs in a branch's name, which a shell or YAML would act on. */
const isPlain = (branch: string): boolean => /^[\w./-]+$/.test(branch)
const isGitHub = (system: CiSystem): boolean => system.name === 'GitHub Actions'
const expression = (text: string): string => `\${{ ${text} }}`
const indented = (lines: string): string => lines.replace(/^/gm, '  ')

/** The note comes last, because Vite prints a bracket straight after a message. */
const paste = ({ setting: [place, lines] }: CiSystem, value: string, note: string): string =>
  `Add this to ${place}:\n${indented(lines.replace('%', () => value))}\n${note}`

/** For a job that builds one site, whatever the branch. */
export function jobHint(system: CiSystem | undefined, environment = 'staging'): string {
  if (!system) return SET_FOR_DEPLOYMENT
  return paste(system, environment, 'Where it builds the live site, write production instead.')
}

/** Sets ROBOTS_ENV in every run of a job. */
export function settingHint(env: Variables, productionBranches: readonly string[]): string {
  const system = ciSystemOf(env)
  const branches = productionBranchesOr(productionBranches)
  if (!system || !isGitHub(system) || !branches.every(isPlain)) return jobHint(system)
  const isLive = [...branches.map((name) => `github.ref_name == '${name}'`), "github.ref_type == 'tag'"].join(' || ')
  return paste(
    system,
    expression(`(${isLive}) && 'production' || 'staging'`),
    `It takes ${branches.join(', ')} and tags for the live site. If the job always builds the same site, write production or staging in place of the expression.`,
  )
}

/** For a job that builds staging on this branch, and may build the live site on another. */
export function branchHint({ ci, env, choices }: Situation): string {
  const isOffProduction = ci && isPlain(ci.branch) && !isProductionBranch(ci.branch, choices)
  if (!isOffProduction || ci.system.isService) return jobHint(ci?.system)
  const { system, branch } = ci
  if (isGitHub(system) && choices.productionBranches.length > 0) return settingHint(env, choices.productionBranches)
  const note = 'If this branch is the live site, write production in place of staging.'
  if (isGitHub(system)) return paste(system, expression(`github.ref_name == '${branch}' && 'staging' || ''`), note)
  const test = `[ "$${system.branch}" = "${env[system.branch]?.trim()}" ]`
  return `Put this line before the build command:\n  if ${test}; then export ROBOTS_ENV=staging; fi\n${note}`
}

/** For a job that builds a pull request, and may build its merge too. */
export function pullRequestHint(system: CiSystem): string {
  if (!isGitHub(system)) return jobHint(system, 'preview')
  const isOpen = 'github.event.pull_request && !github.event.pull_request.merged'
  return paste(
    system,
    expression(`${isOpen} && 'preview' || 'production'`),
    'If the job never builds the live site, write preview in place of the expression.',
  )
}
