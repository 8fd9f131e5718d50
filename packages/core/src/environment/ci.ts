import { quote } from '../diagnostics/text.js'
import { type Choices, type Decision, isProductionBranch, stopUnclear } from './evidence.js'
import { isOn, reader, type Variables } from './platforms.js'
import { environmentOfWord } from './staging.js'

interface CiSystem {
  name: string
  marker: string
  /** The variable that is set for a pull request, and the values that count, where not all do. */
  pullRequest: [variable: string, values?: RegExp]
  branch: string
  /** A variable and its value for an event that may be an open pull request or its merge. */
  eitherWay?: [variable: string, value: string]
}

/** One row per CI system. docs/environments.md lists them. */
// biome-ignore format: one system a line
const CI_SYSTEMS: readonly CiSystem[] = [
  { name: 'GitHub Actions', marker: 'GITHUB_REF', pullRequest: ['GITHUB_REF', /^refs\/pull\//], branch: 'GITHUB_REF', eitherWay: ['GITHUB_EVENT_NAME', 'pull_request_target'] },
  { name: 'GitLab', marker: 'GITLAB_CI', pullRequest: ['CI_MERGE_REQUEST_ID'], branch: 'CI_COMMIT_BRANCH' },
  { name: 'Bitbucket', marker: 'BITBUCKET_COMMIT', pullRequest: ['BITBUCKET_PR_ID'], branch: 'BITBUCKET_BRANCH' },
  { name: 'CircleCI', marker: 'CIRCLECI', pullRequest: ['CIRCLE_PULL_REQUEST'], branch: 'CIRCLE_BRANCH' },
  { name: 'Azure Pipelines', marker: 'TF_BUILD', pullRequest: ['BUILD_REASON', /^pullrequest$/], branch: 'BUILD_SOURCEBRANCH' },
  { name: 'Jenkins', marker: 'JENKINS_URL', pullRequest: ['CHANGE_ID'], branch: 'BRANCH_NAME' },
  { name: 'Buildkite', marker: 'BUILDKITE', pullRequest: ['BUILDKITE_PULL_REQUEST'], branch: 'BUILDKITE_BRANCH' },
]

const SAY_WHICH =
  'Set ROBOTS_ENV for this job: to "preview" if it builds a preview, or "production" only if it publishes the live site.'

/** A pull request, or a branch with a staging name. */
export function ciEnvironment(env: Variables, choices: Choices): Decision | undefined {
  const read = reader(env)
  for (const system of CI_SYSTEMS.filter(({ marker }) => isOn(read(marker)))) {
    const { name, pullRequest, eitherWay } = system
    const [variable, values] = pullRequest
    const branch = String(env[system.branch] ?? '')
      .trim()
      .replace(/^refs\/heads\//, '')
    if (eitherWay && read(eitherWay[0]) === eitherWay[1])
      stopUnclear(
        `${eitherWay[0]} is ${quote(eitherWay[1])}, which may be an open pull request or a merged one`,
        SAY_WHICH,
      )

    if (values ? values.test(read(variable)) : isOn(read(variable))) {
      // Some systems set their variable on any branch that has a pull request open.
      if (isProductionBranch(branch, choices))
        stopUnclear(
          `${name} sets ${variable} for a pull request, but on the production branch ${quote(branch)}`,
          SAY_WHICH,
        )
      return { name: 'preview', source: `${name} is building a pull request`, variable }
    }

    const staging = environmentOfWord(branch, choices.names)
    if (!staging || isProductionBranch(branch, choices)) continue
    const source = `${name} is building the branch ${quote(branch)}`
    if (choices.productionBranches.length > 0) return { name: staging, source, variable: system.branch }
    stopUnclear(
      source,
      "Set productionBranch in the config to the branch that you publish, such as productionBranch: 'main'.",
    )
  }
  return undefined
}
