// Which code a CI job is building. CI's variables say where the job started, and git says where it is now.
import type { CiJob } from './ci.js'
import { type Checkout, type Choices, isOtherBranch } from './decision.js'
import { reader } from './platforms.js'
import { isDevelopmentBranch } from './staging.js'
import type { Situation } from './statements.js'

/** The code that a job builds. Outside CI it is unknown, since a branch on a developer's machine says nothing. */
export interface BuiltCode {
  /** Empty for a tag, and where nothing names a branch. */
  branch: string
  /** Without this, `branch` is only where the job started, and it may have checked out anything since. */
  isSure: boolean
  checkout?: Checkout
}

/** All that a build has to go by where nothing is stated. */
export interface Build extends Situation {
  ci?: CiJob
  code: BuiltCode
}

const USUAL_LIVE_BRANCHES = /^(main|master|production|prod|live|release)$/i
const SHORTEST_COMMIT_NAME = 7

export function mayBeLiveBranch(branch: string, choices: Pick<Choices, 'productionBranches'>): boolean {
  return choices.productionBranches.length > 0 ? !isOtherBranch(branch, choices) : USUAL_LIVE_BRANCHES.test(branch)
}

export const isStagingBranch = (branch: string, choices: Choices): boolean =>
  isDevelopmentBranch(branch) && !mayBeLiveBranch(branch, choices)

export function builtCodeOf(ci: CiJob | undefined, { env, choices, checkout: askGit }: Situation): BuiltCode {
  // A pull request stays one, even where its job checks out the branch that it would be merged into.
  if (!ci || ci.pullRequestVariable) return { branch: ci?.branch ?? '', isSure: true }
  const checkout = askGit?.()
  if (!checkout) {
    const isPush = !ci.event || Boolean(ci.system.event?.[1].test(ci.event))
    // The library has no git to ask, so there only a job that says nothing of its code is in doubt.
    return { branch: ci.branch, isSure: askGit ? isPush : !ci.isIndirect }
  }

  const { branch, commit, tag } = checkout
  const started = reader(env)(ci.system.commit)
  const isAtStart = !tag && started.length >= SHORTEST_COMMIT_NAME && Boolean(commit?.startsWith(started))
  // A new branch named "release" at the same commit may be a scratch branch, unless the config names it.
  const isLive = mayBeLiveBranch(branch, choices) && commit && (!isAtStart || choices.productionBranches.length > 0)
  if (isLive || isStagingBranch(branch, choices)) return { branch, isSure: true, checkout }
  return { branch: ci.branch, isSure: isAtStart || branch === ci.branch, checkout }
}
