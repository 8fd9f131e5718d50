// The rule at the top of docs/environments.md, on every combination of what a build can see.
// Each case is labelled here with where it points, so that the test doesn't borrow the code's own reading.
import { expect, test } from 'vitest'
import { validate } from '../config/validate.js'
import { environmentOfBuild } from './for-build.js'

const [STARTED, OTHER] = ['a'.repeat(40), 'b'.repeat(40)]
const PUSH = { event: 'push' }
const PULL_REQUEST = { event: 'pull request' }

/** `branch` is empty for a tag. */
const SYSTEMS = {
  'GitHub Actions': {
    events: ['push', 'pull request', 'schedule', 'workflow_dispatch', 'workflow_run', 'issue_comment'],
    hidesBranchOfPullRequest: true,
    job: 'GITHUB_JOB',
    variables: ({ event, branch }) => ({
      GITHUB_EVENT_NAME: event.replace(' ', '_'),
      GITHUB_REF: event === 'pull request' ? 'refs/pull/7/merge' : branch ? `refs/heads/${branch}` : 'refs/tags/v1',
      GITHUB_SHA: STARTED,
    }),
  },
  GitLab: {
    events: ['push', 'pull request', 'schedule'],
    hidesBranchOfPullRequest: true,
    job: 'CI_JOB_NAME',
    variables: ({ event, branch }) => ({
      GITLAB_CI: 'true',
      CI_COMMIT_SHA: STARTED,
      ...(event === 'pull request'
        ? { CI_PIPELINE_SOURCE: 'merge_request_event', CI_MERGE_REQUEST_ID: '7' }
        : { CI_PIPELINE_SOURCE: event, ...(branch ? { CI_COMMIT_BRANCH: branch } : { CI_COMMIT_TAG: 'v1' }) }),
    }),
  },
  Bitbucket: {
    events: ['push', 'pull request'],
    variables: ({ event, branch }) => ({
      BITBUCKET_COMMIT: STARTED.slice(0, 12),
      ...(branch ? { BITBUCKET_BRANCH: branch } : { BITBUCKET_TAG: 'v1' }),
      ...(event === 'pull request' && { BITBUCKET_PR_ID: '7' }),
    }),
  },
  CircleCI: {
    events: ['push', 'pull request'],
    job: 'CIRCLE_JOB',
    variables: ({ event, branch }) => ({
      CIRCLECI: 'true',
      CIRCLE_SHA1: STARTED,
      ...(branch ? { CIRCLE_BRANCH: branch } : { CIRCLE_TAG: 'v1' }),
      ...(event === 'pull request' && { CIRCLE_PULL_REQUEST: 'https://git.example/pull/7' }),
    }),
  },
  'Azure Pipelines': {
    events: ['push', 'pull request', 'Schedule'],
    hidesBranchOfPullRequest: true,
    variables: ({ event, branch }) => ({
      TF_BUILD: 'True',
      BUILD_SOURCEVERSION: STARTED,
      BUILD_REASON: { push: 'IndividualCI', 'pull request': 'PullRequest' }[event] ?? event,
      BUILD_SOURCEBRANCH:
        event === 'pull request' ? 'refs/pull/7/merge' : branch ? `refs/heads/${branch}` : 'refs/tags/v1',
    }),
  },
  Jenkins: {
    events: ['push', 'pull request'],
    hidesBranchOfPullRequest: true,
    variables: ({ event, branch }) => ({
      JENKINS_URL: 'https://ci.example',
      GIT_COMMIT: STARTED,
      ...(event === 'pull request'
        ? { BRANCH_NAME: 'PR-7', CHANGE_ID: '7' }
        : { BRANCH_NAME: branch || 'v1', TAG_NAME: branch ? undefined : 'v1' }),
    }),
  },
  Buildkite: {
    events: ['push', 'pull request', 'schedule'],
    variables: ({ event, branch }) => ({
      BUILDKITE: 'true',
      BUILDKITE_COMMIT: STARTED,
      BUILDKITE_SOURCE: event === 'schedule' ? event : 'webhook',
      BUILDKITE_PULL_REQUEST: event === 'pull request' ? '7' : 'false',
      BUILDKITE_BRANCH: branch || 'v1',
      BUILDKITE_TAG: branch ? '' : 'v1',
    }),
  },
  Travis: {
    events: ['push', 'pull request', 'cron'],
    hidesBranchOfPullRequest: true,
    job: 'TRAVIS_JOB_NAME',
    variables: ({ event, branch }) => ({
      TRAVIS: 'true',
      TRAVIS_COMMIT: STARTED,
      TRAVIS_EVENT_TYPE: event.replace(' ', '_'),
      TRAVIS_PULL_REQUEST: event === 'pull request' ? '7' : 'false',
      TRAVIS_BRANCH: branch || 'v1',
      TRAVIS_TAG: branch || event === 'pull request' ? '' : 'v1',
    }),
  },
  Render: {
    events: ['push'],
    hasNoTags: true,
    variables: ({ branch }) => ({ RENDER: 'true', RENDER_GIT_BRANCH: branch, RENDER_GIT_COMMIT: STARTED }),
  },
}

const BRANCHES = ['main', 'production', 'develop', 'eu-staging', 'fix/login', '']

const GIT_STATES = {
  'no answer': () => undefined,
  'as started': (branch) => ({ branch, commit: STARTED }),
  'a later commit on the same branch': (branch) => ({ branch, commit: OTHER }),
  "CI's commit alone": () => ({ branch: '', commit: STARTED }),
  'another commit alone': () => ({ branch: '', commit: OTHER }),
  "a tag at CI's commit": () => ({ branch: '', commit: STARTED, tag: 'v1' }),
  'a tag': () => ({ branch: '', commit: OTHER, tag: 'v1' }),
  'a scratch branch': () => ({ branch: 'deploy', commit: STARTED }),
  'an orphan branch': () => ({ branch: 'gh-pages' }),
  'a new repository': () => ({ branch: 'main' }),
  main: () => ({ branch: 'main', commit: OTHER }),
  production: () => ({ branch: 'production', commit: OTHER }),
  develop: () => ({ branch: 'develop', commit: OTHER }),
}

const FILES = [
  {},
  { dotenv: { APP_ENV: 'development' }, env: { APP_ENV: 'development' } },
  { dotenv: { VERCEL_ENV: 'preview', NEXT_PUBLIC_VERCEL_ENV: 'preview' } },
  { dotenv: { VITE_ENV: 'staging' }, points: 'staging' },
  { dotenv: { APP_ENV: 'staging' }, states: 'closed' },
]

const PLATFORMS = [
  {},
  { env: { NETLIFY_LOCAL: 'true', CONTEXT: 'production' } },
  { env: { VERCEL_ENV: 'production' }, points: 'live' },
  { env: { VERCEL_ENV: 'preview' }, states: 'closed' },
]

const JOBS = [{ name: 'build' }, { name: 'deploy-prod', points: 'live' }, { name: 'deploy-uat', points: 'staging' }]

const CONFIGS = [
  {},
  { productionBranch: 'main' },
  { productionBranch: 'production' },
  { productionBranch: 'develop' },
  { productionBranch: 'main', site: 'https://staging.shop.example' },
].map((given) => ({ ...given, choices: validate(given).config }))

function* product(lists, chosen = {}) {
  const [[name, values] = [], ...rest] = Object.entries(lists)
  if (!name) yield chosen
  else for (const value of values) yield* product(Object.fromEntries(rest), { ...chosen, [name]: value })
}

function pointOfBranch(branch, { productionBranch }) {
  if (productionBranch ? branch === productionBranch : ['main', 'production'].includes(branch)) return 'live'
  return ['develop', 'eu-staging'].includes(branch) ? 'staging' : undefined
}

/** Where CI and git point. Git isn't a source in a pull request, whose job may check out the target to compare. */
function pointsOfJob(system, { event, branch, git, job, config }) {
  const started = branch ? pointOfBranch(branch, config) : 'live'
  if (event === PULL_REQUEST.event) return ['staging', system.hidesBranchOfPullRequest ? undefined : started]
  const checkout = GIT_STATES[git](branch)
  const ofGit = checkout?.tag ? 'live' : pointOfBranch(checkout?.branch, config)
  const isOutOfDate = started === 'staging' && ofGit === 'live' && checkout.branch && checkout.commit
  // A job that has left its development branch for code that nobody names could be building either site.
  const isLost = checkout ? checkout.branch !== branch && checkout.commit !== STARTED : event !== PUSH.event
  const isUnknown = started === 'staging' && isLost && ofGit !== 'staging'
  return [isOutOfDate ? undefined : started, ofGit, isUnknown ? 'live' : undefined, job.points]
}

function outcomeOf(system, { event, branch, git, job, files, platform, config }, more = {}) {
  const named = system.job && { [system.job]: job.name }
  const env = { CI: 'true', ...system.variables({ event, branch }), ...named, ...files.env, ...platform.env, ...more }
  const clues = { env, dotenv: files.dotenv, site: config.site, checkout: () => GIT_STATES[git](branch) }
  try {
    return environmentOfBuild(clues, config.choices).name === 'production' ? 'open' : 'closed'
  } catch (error) {
    if (!error.diagnostics) throw error
    return 'stop'
  }
}

/** What the rule allows. Where all the sources agree on a build that needs no setting, it must not stop. */
function allowedFor(system, each) {
  const { event, files, platform, config } = each
  if (platform.states) return [platform.states]
  if (files.states) return platform.env ? ['stop'] : [files.states]
  const ofJob = pointsOfJob(system, each)
  const points = [...ofJob, files.points, platform.points, config.site && 'staging']
  if (!points.includes('staging')) return ['open']
  if (points.includes('live')) return ['stop']
  const byBranch = pointsOfJob(system, { ...each, job: {} }).includes('staging') && config.productionBranch
  return event === PULL_REQUEST.event || byBranch ? ['closed'] : ['stop']
}

const casesOf = (system) =>
  product({
    event: system.events,
    branch: system.hasNoTags ? BRANCHES.filter(Boolean) : BRANCHES,
    git: Object.keys(GIT_STATES),
    job: system.job ? JOBS : [{}],
    files: FILES,
    platform: PLATFORMS,
    config: CONFIGS,
  })

const shown = ({ config: { choices, ...config }, ...rest }) => JSON.stringify({ ...rest, config })

test.each(Object.entries(SYSTEMS))(
  '%s: no build is closed while a source points to the live site, or open while one points to staging',
  (_, system) => {
    const wrong = []
    const seen = new Set()
    for (const each of casesOf(system)) {
      const [got, allowed] = [outcomeOf(system, each), allowedFor(system, each)]
      seen.add(got)
      if (!allowed.includes(got)) wrong.push(`${got}, and not ${allowed}: ${shown(each)}`)
    }
    expect(wrong.slice(0, 5)).toEqual([])
    expect(seen).toEqual(new Set(['open', 'closed', 'stop']))
  },
)

test('ROBOTS_ENV settles every stop', () => {
  const system = SYSTEMS.CircleCI
  const stopped = [...casesOf(system)].filter((each) => outcomeOf(system, each) === 'stop')
  const outcomes = (ROBOTS_ENV) => new Set(stopped.map((each) => outcomeOf(system, each, { ROBOTS_ENV })))
  expect([outcomes('production'), outcomes('staging')]).toEqual([new Set(['open']), new Set(['closed'])])
})
