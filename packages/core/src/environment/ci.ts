import { isOn, reader, type Variables } from './platforms.js'

export interface CiSystem {
  name: string
  marker: string
  /** The variable that is set for a pull request, and the values that count, where not all do. */
  pullRequest?: [variable: string, values?: RegExp]
  branch: string
  /** The variable that is set for a tag, where `branch` doesn't hold a whole ref. */
  tag?: string
  commit: string
  /** The variable that says what started the job, and its values for a push. */
  event?: [variable: string, push: RegExp]
  /** On a pull request, `branch` holds the one that it would be merged into. */
  hasTargetAsBranch?: boolean
  /** The variable with the job's own name. */
  job?: string
  /** Those with the names of its workflow, its file or its service. */
  around?: string[]
  /** It builds one branch only, with variables that are set on a dashboard. */
  isService?: boolean
  /** Where a job's variables are set, and the lines that set one, with `%` for its value. */
  setting: [place: string, lines: string]
}

/** One row per CI system. docs/environments.md lists them. */
// biome-ignore format: one system a line
const CI_SYSTEMS: readonly CiSystem[] = [
  { name: 'GitHub Actions', marker: 'GITHUB_REF', pullRequest: ['GITHUB_REF', /^refs\/pull\//], branch: 'GITHUB_REF', commit: 'GITHUB_SHA', event: ['GITHUB_EVENT_NAME', /^push$/], job: 'GITHUB_JOB', around: ['GITHUB_WORKFLOW', 'GITHUB_WORKFLOW_REF'], setting: ['the job in your workflow file', 'env:\n  ROBOTS_ENV: %'] },
  { name: 'GitLab', marker: 'GITLAB_CI', pullRequest: ['CI_MERGE_REQUEST_ID'], branch: 'CI_COMMIT_BRANCH', tag: 'CI_COMMIT_TAG', commit: 'CI_COMMIT_SHA', event: ['CI_PIPELINE_SOURCE', /^push$/], job: 'CI_JOB_NAME', setting: ['the job in .gitlab-ci.yml', 'variables:\n  ROBOTS_ENV: %'] },
  { name: 'Bitbucket', marker: 'BITBUCKET_COMMIT', pullRequest: ['BITBUCKET_PR_ID'], branch: 'BITBUCKET_BRANCH', tag: 'BITBUCKET_TAG', commit: 'BITBUCKET_COMMIT', setting: ["the top of the step's script in bitbucket-pipelines.yml", '- export ROBOTS_ENV=%'] },
  { name: 'CircleCI', marker: 'CIRCLECI', pullRequest: ['CIRCLE_PULL_REQUEST'], branch: 'CIRCLE_BRANCH', tag: 'CIRCLE_TAG', commit: 'CIRCLE_SHA1', job: 'CIRCLE_JOB', setting: ['the job in .circleci/config.yml', 'environment:\n  ROBOTS_ENV: %'] },
  { name: 'Azure Pipelines', marker: 'TF_BUILD', pullRequest: ['BUILD_REASON', /^pullrequest$/], branch: 'BUILD_SOURCEBRANCH', commit: 'BUILD_SOURCEVERSION', event: ['BUILD_REASON', /^(individual|batched)ci$/], setting: ['the job in azure-pipelines.yml', 'variables:\n  ROBOTS_ENV: %'] },
  { name: 'Jenkins', marker: 'JENKINS_URL', pullRequest: ['CHANGE_ID'], branch: 'BRANCH_NAME', tag: 'TAG_NAME', commit: 'GIT_COMMIT', setting: ['the stage in your Jenkinsfile', "environment { ROBOTS_ENV = '%' }"] },
  { name: 'Buildkite', marker: 'BUILDKITE', pullRequest: ['BUILDKITE_PULL_REQUEST'], branch: 'BUILDKITE_BRANCH', tag: 'BUILDKITE_TAG', commit: 'BUILDKITE_COMMIT', event: ['BUILDKITE_SOURCE', /^webhook$/], setting: ['the step in your pipeline', 'env:\n  ROBOTS_ENV: %'] },
  { name: 'Travis', marker: 'TRAVIS', pullRequest: ['TRAVIS_PULL_REQUEST'], branch: 'TRAVIS_BRANCH', tag: 'TRAVIS_TAG', commit: 'TRAVIS_COMMIT', event: ['TRAVIS_EVENT_TYPE', /^push$/], hasTargetAsBranch: true, job: 'TRAVIS_JOB_NAME', setting: ['the job in .travis.yml', 'env: ROBOTS_ENV=%'] },
  // Render's previews are in the table of platforms. Its other services are known only by their names, as a job is.
  { name: 'Render', marker: 'RENDER', branch: 'RENDER_GIT_BRANCH', commit: 'RENDER_GIT_COMMIT', around: ['RENDER_SERVICE_NAME'], isService: true, setting: ["this service's environment variables", 'ROBOTS_ENV=%'] },
]

/** What a CI system says of the job that is running. */
export interface CiJob {
  system: CiSystem
  /** The branch that started the job. Empty for a tag, and where the system doesn't say. */
  branch: string
  tag: string
  /** What started the job, in lower case. Empty where the system doesn't say. */
  event: string
  /** A comment or another workflow started it, and such a job starts on the default branch whatever it builds. */
  isIndirect: boolean
  /** The variable that shows a pull request, if this is one. */
  pullRequestVariable?: string
  ownName: string
  /** The names of its workflow, its file or its service. */
  namesAround: string[]
}

export function ciSystemOf(env: Variables): CiSystem | undefined {
  const read = reader(env)
  return CI_SYSTEMS.find(({ marker }) => isOn(read(marker)))
}

export const isInCi = (env: Variables): boolean => isOn(reader(env)('CI')) || ciSystemOf(env) !== undefined

export function ciJobOf(env: Variables): CiJob | undefined {
  const system = ciSystemOf(env)
  if (!system) return undefined
  const text = (variable?: string): string => String((variable && env[variable]) ?? '').trim()
  const [variable, values] = system.pullRequest ?? []
  const value = text(variable).toLowerCase()
  const isPullRequest = values ? values.test(value) : isOn(value)
  const ref = isPullRequest && system.hasTargetAsBranch ? '' : text(system.branch)
  const tag = text(system.tag) || (/^refs\/tags\/(.*)/.exec(ref)?.[1] ?? '')
  const event = text(system.event?.[0]).toLowerCase()
  // GitHub gives a workflow's file as owner/repository/.github/workflows/deploy.yml@refs/heads/main.
  const around = (system.around ?? []).map((name) => text(name).replace(/^.*\.github\/workflows\/|@refs\/.*$/g, ''))
  return {
    system,
    branch: tag ? '' : ref.replace(/^refs\/(heads\/|.*)/, ''),
    tag,
    event,
    isIndirect: event === 'issue_comment' || event === 'workflow_run',
    pullRequestVariable: isPullRequest ? variable : undefined,
    ownName: text(system.job),
    namesAround: around.filter(Boolean),
  }
}
