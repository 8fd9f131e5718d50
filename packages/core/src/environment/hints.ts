// The lines to paste after a stop. People paste them unread, so a line never closes the production branch's build, and
// never opens another. Where the value can't be known, there are two lines, each with its label.
import { type Build, mayBeLiveBranch } from './branches.js'
import { type CiSystem, ciJobOf } from './ci.js'
import { productionBranchesOr } from './decision.js'
import { SET_FOR_DEPLOYMENT } from './from-platforms.js'
import type { Variables } from './platforms.js'

/** Git allows quotes and dollar signs in a branch's name, which a shell or YAML would act on. */
const isPlain = (branch: string): boolean => /^[\w./-]+$/.test(branch)
const isGitHub = (system: CiSystem): boolean => system.name === 'GitHub Actions'
const expression = (text: string): string => `\${{ ${text} }}`
const indented = (lines: string): string => lines.replace(/^/gm, '  ')

const linesOf = ({ setting: [, lines] }: CiSystem, value: string): string => indented(lines.replace('%', () => value))

/** The note comes last, because Vite prints a bracket straight after a message. */
const paste = (system: CiSystem, value: string, note: string): string =>
  `Add this to ${system.setting[0]}:\n${linesOf(system, value)}\n${note}`

const LABELS = { production: 'only the live site', staging: 'only staging or previews' }

/** For a job that builds one site, whatever the branch. The likelier value comes first. */
export function jobHint(system: CiSystem | undefined, first: keyof typeof LABELS = 'staging'): string {
  if (!system) return SET_FOR_DEPLOYMENT
  const second = first === 'staging' ? 'production' : 'staging'
  return [
    `If this builds ${LABELS[first]}, add this to ${system.setting[0]}:`,
    linesOf(system, first),
    `If it builds ${LABELS[second]}, add this instead:`,
    linesOf(system, second),
    'If it builds both, set the value by the branch.',
  ].join('\n')
}

/** For a job that shows no sign of staging. */
export const unknownJobHint = ({ ci, code, choices }: Build): string =>
  jobHint(ci?.system, mayBeLiveBranch(code.branch, choices) ? 'production' : 'staging')

/** Sets ROBOTS_ENV in every run of a job. */
export function settingHint(env: Variables, productionBranches: readonly string[]): string {
  const ci = ciJobOf(env)
  if (!ci) return SET_FOR_DEPLOYMENT
  const branches = productionBranchesOr(productionBranches)
  const branch = env.GITHUB_BASE_REF || ci.branch
  // Without productionBranch, any other branch than the usual ones may be the live site.
  const isLiveKnown = productionBranches.length > 0 || !branch || branches.includes(branch)
  const startsOnItsBranch = !ci.isIndirect && ci.event !== 'pull_request_target'
  const mayBeLive = startsOnItsBranch && mayBeLiveBranch(ci.branch, { productionBranches })
  if (!isGitHub(ci.system) || !branches.every(isPlain) || !isLiveKnown || !startsOnItsBranch)
    return jobHint(ci.system, mayBeLive ? 'production' : 'staging')
  const isLive = [...branches.map((name) => `github.ref_name == '${name}'`), "github.ref_type == 'tag'"].join(' || ')
  return paste(
    ci.system,
    expression(`(${isLive}) && 'production' || 'staging'`),
    `It takes ${branches.join(', ')} and tags for the live site. If the job always builds the same site, write production or staging in place of the expression.`,
  )
}

/** For a job that builds staging on this branch, and may build the live site on another. */
export function branchHint({ ci, code, env, choices }: Build): string {
  const isOffProduction = ci && isPlain(ci.branch) && !mayBeLiveBranch(ci.branch, choices)
  if (!isOffProduction || ci.system.isService || !code.isSure || code.branch !== ci.branch) return jobHint(ci?.system)
  const { system, branch } = ci
  const note = 'If this branch is the live site, write production in place of staging.'
  if (isGitHub(system)) return paste(system, expression(`github.ref_name == '${branch}' && 'staging' || ''`), note)
  const test = `[ "$${system.branch}" = "${env[system.branch]?.trim()}" ]`
  return `Put this line before the build command:\n  if ${test}; then export ROBOTS_ENV=staging; fi\n${note}`
}

/** For a job that builds a pull request, and may build its merge too. The job's other runs stay as they are. */
export function pullRequestHint(build: Build): string {
  const { ci, choices } = build
  const branches = productionBranchesOr(choices.productionBranches)
  if (!ci || !isGitHub(ci.system) || !branches.every(isPlain)) return unknownJobHint(build)
  const isForLive = branches.map((name) => `github.base_ref == '${name}'`).join(' || ')
  return paste(
    ci.system,
    expression(
      `github.event.pull_request && (!github.event.pull_request.merged && 'preview' || (${isForLive}) && 'production') || ''`,
    ),
    'If the job never builds the live site, write preview in place of the expression.',
  )
}
