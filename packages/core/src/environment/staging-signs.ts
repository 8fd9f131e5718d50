// The sources that point to staging, or leave it in doubt. While one does, only a statement can open a build.
import { quote } from '../diagnostics/text.js'
import { type Build, isStagingBranch } from './branches.js'
import { unexplainedMode } from './build-statements.js'
import type { Sign } from './decision.js'
import { noEvidence, stagingSite, unclearPlatform } from './for-request.js'
import { SET_FOR_DEPLOYMENT } from './from-platforms.js'
import { branchHint, jobHint, pullRequestHint, settingHint, unknownJobHint } from './hints.js'
import { tellingName } from './job-names.js'
import { LIVE_SIGNS } from './live-signs.js'
import { isOn, platformVariables, reader } from './platforms.js'
import { environmentOfWord, isStagingWord } from './staging.js'
import { firstAnswer } from './statements.js'

type SignFinder = (build: Build) => Sign | undefined

/** The first that is found is reported. A job's name comes before its branch, because it has the more exact fix. */
// The annotations let a server's bundle leave these out.
export const STAGING_SIGNS: readonly SignFinder[] = [
  /* @__PURE__ */ withLinesToPaste(silentPlatform, unknownJobHint),
  unexplainedMode,
  pullRequest,
  pullRequestOrMerge,
  stagingJob,
  stagingBranch,
  /* @__PURE__ */ withLinesToPaste(stagingSite, branchHint),
  stagingVariable,
  turborepoInCi,
  /* @__PURE__ */ withLinesToPaste(noEvidenceInBuild, ({ env, choices }) =>
    settingHint(env, choices.productionBranches),
  ),
]

/** The signs that servers share have a general hint, which a build can make exact. */
function withLinesToPaste(find: SignFinder, hintFor: (build: Build) => string): SignFinder {
  return (build) => {
    const sign = find(build)
    return sign?.hint === SET_FOR_DEPLOYMENT ? { ...sign, hint: hintFor(build) } : sign
  }
}

/** A build can say why the platform's variables tell it nothing. A server goes without, to stay small. */
function silentPlatform(build: Build): Sign | undefined {
  const sign = unclearPlatform(build)
  const report = build.platform.unclear?.report
  if (!sign || report?.says !== 'nothing' || !report.because) return sign
  const hints = {
    hidden: `Let the build see ${report.variable} (with Turborepo, under "env" in turbo.json), or set ROBOTS_ENV for each deployment.`,
    'set-later':
      'This platform sets that variable on the server, but not during the build. Serve the file per request, or set ROBOTS_ENV for each build.',
    'no-context': 'Pass --context to the Netlify CLI, or set ROBOTS_ENV.',
  }
  return { ...sign, hint: hints[report.because] }
}

function pullRequest(build: Build): Sign | undefined {
  const { ci } = build
  if (!ci?.pullRequestVariable) return undefined
  return {
    reason: `${ci.system.name} is building a pull request`,
    hint: pullRequestHint(build),
    concludes: { name: 'preview', variable: ci.pullRequestVariable },
  }
}

function pullRequestOrMerge(build: Build): Sign | undefined {
  if (build.ci?.event !== 'pull_request_target') return undefined
  const reason = 'GITHUB_EVENT_NAME is "pull_request_target", which may be an open pull request or a merged one'
  return { reason, hint: pullRequestHint(build) }
}

function stagingJob(build: Build): Sign | undefined {
  const { ci } = build
  const found = tellingName(build)
  if (!ci || found?.pointsTo !== 'staging') return undefined
  return {
    reason: `${ci.system.name} is running ${quote(found.name)}, which is a staging name`,
    hint: jobHint(ci.system),
  }
}

const NAME_THE_BRANCH =
  "If main is your live site, add productionBranch: 'main' to the config, and this branch builds as staging. If another branch is, or this one, name that instead."

/** Some teams publish from such a branch, so it closes a build only where the config names another as the live one. */
function stagingBranch(build: Build): Sign | undefined {
  const { ci, code, choices } = build
  if (!ci || !isStagingBranch(code.branch, choices)) return undefined
  const { name: system, branch: variable } = ci.system
  const hint = branchHint(build)
  if (!code.isSure) {
    const doubt = code.checkout ? 'git has checked out other code' : 'may have checked out other code'
    return { reason: `${system} started this job on the branch ${quote(code.branch)}, and ${doubt}`, hint }
  }
  const reason = `${system} is building the branch ${quote(code.branch)}`
  if (choices.productionBranches.length > 0)
    return { reason, hint, concludes: { name: environmentOfWord(code.branch, choices.names) ?? 'staging', variable } }
  return { reason, hint: firstAnswer(LIVE_SIGNS, build) ? hint : `${NAME_THE_BRANCH} Or set ROBOTS_ENV. ${hint}` }
}

function stagingVariable(build: Build): Sign | undefined {
  const { env, dotenv = {} } = build
  // `vercel env pull` copies the platform's variables into a file, also with a framework's prefix.
  const isPlatforms = (name: string): boolean => platformVariables(dotenv).some((each) => name.endsWith(each))
  const isSign = (name: string): boolean =>
    /^ENV$|_(ENV|ENVIRONMENT)$/.test(name) && isStagingWord(env[name] ?? (isPlatforms(name) ? '' : dotenv[name]))
  const variable = Object.keys({ ...env, ...dotenv }).find(isSign)
  if (!variable) return undefined
  const place = env[variable] === undefined ? ' in a .env file' : ''
  return {
    reason: `${variable}${place} is ${quote(String(env[variable] ?? dotenv[variable]))}`,
    hint: branchHint(build),
  }
}

function noEvidenceInBuild(build: Build): Sign | undefined {
  const sign = noEvidence(build)
  if (!sign || !build.dotenv?.ROBOTS_ENV) return sign
  return {
    ...sign,
    reason: 'the config has requireEnvironment, and only a .env file, which staging may share, says so',
  }
}

function turborepoInCi({ env, platform, hasTaskRunnerCheck }: Build): Sign | undefined {
  const read = reader(env)
  if (hasTaskRunnerCheck || platform.production || !read('TURBO_HASH') || !isOn(read('CI'))) return undefined
  return {
    reason: 'this is a Turborepo task in CI, and Turborepo hides the variables that tell production from a preview',
    hint: 'Add "env": ["ROBOTS_ENV"] to the task in turbo.json, and set ROBOTS_ENV for each deployment.',
  }
}
