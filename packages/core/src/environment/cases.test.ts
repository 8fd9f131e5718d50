import { expect, test } from 'vitest'
import { generate } from '../generate/generate.js'
import { createHandler } from '../serve/handler.js'

const environments = { QA: { access: 'closed' }, de: { access: 'public' } }

function outcome(variables, { productionBranch, site, requireEnvironment, ...options } = {}) {
  const env = Object.fromEntries(variables.split(' ').map((pair) => pair.split('=').map(decodeURIComponent)))
  try {
    return generate({ environments, productionBranch, site, requireEnvironment }, { env, ...options }).environment.name
  } catch ({ diagnostics }) {
    return diagnostics[0].code.replace('environment-', 'error: ')
  }
}

test.each([
  ['NODE_ENV=test', 'production'],
  ['ROBOTS_ENV=%20Staging%0D', 'staging'],
  ['ROBOTS_ENV=qa', 'QA'],
  ['ROBOTS_ENV=__proto__', 'error: unknown'],
  ['ROBOTS_ENV=production VERCEL_ENV=preview', 'error: conflict'],
  ['ROBOTS_ENV=de VERCEL_ENV=preview', 'error: conflict'],
  ['ROBOTS_ENV=de VERCEL_ENV=preview VERCEL_TARGET_ENV=de', 'de'],
  ['ROBOTS_ENV=de CF_PAGES=1 CF_PAGES_BRANCH=de', 'de', { productionBranch: 'main' }],
  ['ROBOTS_ENV=de CF_PAGES=1 CF_PAGES_BRANCH=fix', 'error: conflict', { productionBranch: 'main' }],
  ['ROBOTS_ENV=de CF_PAGES=1 CF_PAGES_BRANCH=fix', 'error: unclear'],
  ['ROBOTS_ENV=qa VERCEL_ENV=preview', 'QA'],
  ['CI=true APP_ENV=Dev', 'development'],
  ['TF_BUILD=True VITE_ENVIRONMENT=test', 'test'],
  ['CI=true NODE_ENV=test STAGE=dev PUBLIC_STAGE=dev', 'production'],
  ['CI=true', 'production', { dotenv: { APP_ENV: 'development' } }],
  ['CI=1 VERCEL_ENV=production APP_ENV=development', 'error: conflict'],
  ['NUXT_SITE_ENV=dev', 'staging'],
  ['NUXT_SITE_ENV=de', 'staging'],
  ['NUXT_SITE_ENV=Production', 'production'],
  ['GITHUB_REF=refs/heads/main GITHUB_EVENT_NAME=issue_comment GITHUB_WORKFLOW=Deploy%20preview', 'error: unclear'],
  ['GITHUB_REF=refs/heads/main GITHUB_EVENT_NAME=workflow_run GITHUB_WORKFLOW=Dev%20portal', 'production'],
  ['GITHUB_REF=refs/heads/main GITHUB_EVENT_NAME=push GITHUB_WORKFLOW=Deploy%20preview', 'production'],
  // The library has no git to ask.
  ['GITHUB_REF=refs/heads/dev GITHUB_EVENT_NAME=schedule', 'staging', { productionBranch: 'main' }],
  ['GITHUB_REF=refs/heads/dev GITHUB_EVENT_NAME=workflow_run', 'error: unclear', { productionBranch: 'main' }],
  ['', 'production', { productionBranch: 'main', checkout: () => ({ branch: 'dev', commit: 'a' }) }],
  ['GITHUB_REF=refs/heads/main GITHUB_WORKFLOW=Release GITHUB_JOB=deploy-staging', 'error: unclear'],
  ['GITHUB_REF=refs/heads/main GITHUB_WORKFLOW=Staging GITHUB_JOB=deploy-prod', 'production'],
  ['GITHUB_REF=refs/heads/next GITHUB_WORKFLOW=Release', 'staging', { productionBranch: 'main' }],
  [
    'GITHUB_REF=refs/heads/dev GITHUB_WORKFLOW=Deploy%20to%20production',
    'error: unclear',
    { productionBranch: 'main' },
  ],
  ['ROBOTS_ENV=nonsense', 'test', { environment: 'TEST' }],
  ['VERCEL_ENV=production', 'production'],
  ['VERCEL_ENV=development', 'development'],
  ['VERCEL_ENV=preview VERCEL_TARGET_ENV=qa', 'QA'],
  ['VERCEL_ENV=preview VERCEL_TARGET_ENV=production', 'preview'],
  ['VERCEL=1', 'error: unclear'],
  ['CONTEXT=deploy-preview', 'production'],
  ['NETLIFY=true CONTEXT=production', 'production'],
  ['NETLIFY=true CONTEXT=branch-deploy BRANCH=de', 'preview'],
  ['NETLIFY=true', 'error: unclear'],
  ['NETLIFY_LOCAL=true CONTEXT=dev', 'error: unclear'],
  ['NETLIFY_LOCAL=true CONTEXT=dev ROBOTS_ENV=production', 'production'],
  ['NETLIFY_LOCAL=true CONTEXT=dev', 'staging', { mode: 'staging' }],
  ['CF_PAGES=1 CF_PAGES_BRANCH=master', 'production'],
  ['CF_PAGES=1 CF_PAGES_BRANCH=staging', 'error: unclear'],
  ['CF_PAGES=1 CF_PAGES_BRANCH=de', 'preview', { productionBranch: 'main' }],
  ['CF_PAGES=1 CF_PAGES_BRANCH=Main', 'preview', { productionBranch: 'main' }],
  ['CF_PAGES=1 CF_PAGES_BRANCH=main', 'error: unclear', { productionBranch: 'Main' }],
  ...['refs/heads/main', 'origin/main', 'main, live', 'release/*'].map((productionBranch) => [
    'CF_PAGES=1 CF_PAGES_BRANCH=main',
    'invalid-value',
    { productionBranch },
  ]),
  ['GITHUB_REF=refs/heads/main', 'de', { mode: 'de' }],
  ['GITHUB_REF=refs/pull/1/merge', 'preview', { mode: 'de' }],
  ['GITHUB_REF=refs/heads/staging', 'error: unclear', { mode: 'de' }],
  ['APP_ENV=staging', 'staging', { mode: 'de' }],
  ['GITHUB_REF=refs/pull/1/merge', 'de', { environment: 'de' }],
  ['WORKERS_CI=1 WORKERS_CI_BRANCH=live', 'production', { productionBranch: ['main', 'live'] }],
  ['AWS_APP_ID=a AWS_BRANCH=main', 'production'],
  ['AWS_APP_ID=a AWS_BRANCH=main AWS_PULL_REQUEST_ID=3', 'preview'],
  ['RENDER=true IS_PULL_REQUEST=true', 'preview'],
  ['RENDER=true IS_PULL_REQUEST=false', 'staging', { mode: 'staging' }],
  ['RAILWAY_ENVIRONMENT_NAME=Production', 'production'],
  ['RAILWAY_ENVIRONMENT_NAME=shop-pr-12', 'preview'],
  ['RAILWAY_ENVIRONMENT_NAME=prod', 'error: unclear'],
  ['HEROKU_BRANCH=main', 'preview'],
  ['GITLAB_CI=true', 'production'],
  ['GITLAB_CI=true CI_ENVIRONMENT_TIER=testing', 'preview'],
  ['GITLAB_CI=true CI_ENVIRONMENT_TIER=other', 'error: unclear'],
  ['GITLAB_CI=true CI_ENVIRONMENT_TIER=staging NETLIFY_LOCAL=true CONTEXT=production', 'staging'],
  ['DENO_DEPLOY=1', 'error: unclear'],
  ['DENO_DEPLOY=true DENO_TIMELINE=git-branch/de', 'preview'],
  ['DENO_DEPLOY=true DENO_TIMELINE=production', 'production'],
  ['GITHUB_REF=refs/pull/1/merge', 'preview'],
  ['GITHUB_REF=refs/pull/1/merge VERCEL_ENV=production', 'error: unclear'],
  ['TURBO_HASH=a CI=true', 'error: unclear'],
  ['TURBO_HASH=a CI=false', 'production'],
  ['TURBO_HASH=a CI=1 VERCEL_ENV=production', 'production'],
  ['APP_ENV=%20Staging', 'staging'],
  ['VITE_STAGE=qa', 'QA'],
  ['NODE_ENV=preview', 'preview'],
  ['PUBLIC_ENVIRONMENT=pre-prod', 'staging'],
  ['APP_ENV=development NODE_ENV=test STAGE=build ENVIRONMENT=de', 'production'],
  ['APP_ENV=staging-eu MY_ENV_NAME=staging', 'production'],
  ['APP_ENV=staging ROBOTS_ENV=production', 'production'],
  ['APP_ENV=staging VERCEL_ENV=production', 'error: conflict'],
  ['APP_ENV=staging VERCEL_ENV=preview', 'preview'],
  ['', 'staging', { dotenv: { APP_ENV: 'uat' } }],
  ['APP_ENV=production', 'production', { dotenv: { APP_ENV: 'uat' } }],
  ['NODE_ENV=production', 'staging', { dotenv: { NODE_ENV: 'staging' } }],
  ['APP_ENV=staging', 'error: conflict', { dotenv: { ROBOTS_ENV: 'production' } }],
  ['', 'production', { dotenv: { VERCEL_ENV: 'preview' } }],
  ...[
    'staging.a.example',
    'www.qa.a.example',
    'a-stg-2.vercel.app',
    'pre-prod.a.example',
    'uat.a.co.uk',
    'qa.abc.de',
  ].flatMap((host) => [
    ['', 'error: unclear', { site: `https://${host}` }],
    ['VERCEL_ENV=production', 'error: unclear', { site: `https://${host}` }],
    ['ROBOTS_ENV=production', 'production', { site: `https://${host}` }],
    ['VERCEL_ENV=preview', 'preview', { site: `https://${host}` }],
  ]),
  ...[
    'staging.example',
    'www.stage.example',
    'stage.co.uk',
    'www.preview.com.au',
    'qa-tools.a.example',
    'backstage.a.example',
    'dev.a.example',
    'a.example/staging',
  ].map((host) => ['', 'production', { site: `https://${host}` }]),
  [
    'VERCEL_ENV=production VERCEL_PROJECT_PRODUCTION_URL=a-staging.vercel.app',
    'error: unclear',
    { site: 'https://a.example' },
  ],
  ['GITHUB_REF=refs/heads/Staging', 'error: unclear'],
  ['GITHUB_REF=refs/heads/qa', 'QA', { productionBranch: 'main' }],
  ['GITHUB_REF=refs/heads/stage', 'production', { productionBranch: 'stage' }],
  ['GITHUB_REF=refs/heads/staging VERCEL_ENV=production', 'error: unclear'],
  ['GITHUB_REF=refs/heads/fix/staging', 'production', { productionBranch: 'main' }],
  ['GITHUB_REF=refs/tags/staging', 'production'],
  ['GITHUB_REF=refs/heads/main GITHUB_EVENT_NAME=pull_request', 'production'],
  ['GITHUB_REF=refs/heads/main GITHUB_EVENT_NAME=pull_request_target', 'error: unclear'],
  ['GITHUB_REF=refs/pull/1/merge GITHUB_HEAD_REF=main', 'preview'],
  ['GITHUB_REF=refs/pull/1/merge ROBOTS_ENV=production', 'production'],
  ['GITHUB_REF=refs/pull/1/merge NETLIFY_LOCAL=true CONTEXT=production', 'preview'],
  ['GITHUB_REF=refs/heads/main NETLIFY_LOCAL=true CONTEXT=production', 'production'],
  ['GITLAB_CI=true CI_MERGE_REQUEST_ID=1', 'preview'],
  ['GITLAB_CI=true CI_COMMIT_BRANCH=uat', 'error: unclear'],
  ['BITBUCKET_COMMIT=a BITBUCKET_PR_ID=1 BITBUCKET_BRANCH=fix', 'preview'],
  ['CIRCLECI=true CIRCLE_PULL_REQUEST=a CIRCLE_BRANCH=main', 'error: unclear'],
  ['CIRCLECI=true CIRCLE_PULL_REQUEST=a CIRCLE_BRANCH=main', 'preview', { productionBranch: 'live' }],
  ['TF_BUILD=True BUILD_REASON=PullRequest', 'preview'],
  ['TF_BUILD=True BUILD_REASON=IndividualCI BUILD_SOURCEBRANCH=refs/heads/main', 'production'],
  ['JENKINS_URL=a CHANGE_ID=1', 'preview'],
  ['CHANGE_ID=1 BRANCH_NAME=staging', 'production'],
  ['BUILDKITE=true BUILDKITE_PULL_REQUEST=false BUILDKITE_BRANCH=main', 'production'],
  ['BUILDKITE=true BUILDKITE_PULL_REQUEST=7', 'preview'],
  ['COOLIFY_RESOURCE_UUID=a COOLIFY_BRANCH=merge-requests/7/head:a', 'preview'],
  ['COOLIFY_RESOURCE_UUID=a COOLIFY_BRANCH="main"', 'production'],
  ['COOLIFY_RESOURCE_UUID=a', 'production'],
  ['DOKPLOY_DEPLOY_URL=a', 'preview'],
  ['DOKPLOY_DEPLOY_URL=a ROBOTS_ENV=production', 'error: conflict'],
  ['READTHEDOCS=True READTHEDOCS_VERSION_TYPE=external', 'preview'],
  ['READTHEDOCS=True READTHEDOCS_VERSION_TYPE=branch', 'production'],
  ['PLATFORM_APPLICATION_NAME=a', 'error: unclear'],
  ['PLATFORM_APPLICATION_NAME=a PLATFORM_ENVIRONMENT_TYPE=staging', 'staging'],
  ['CF_PAGES=1 CF_PAGES_BRANCH=fix ROBOTS_ENV=production', 'error: unclear'],
  ['CF_PAGES=1 CF_PAGES_BRANCH=fix', 'error: unclear', { mode: 'de' }],
  ['CF_PAGES=1 CF_PAGES_BRANCH=fix', 'staging', { mode: 'staging' }],
  ['CF_PAGES=1 CF_PAGES_BRANCH=main ROBOTS_ENV=production', 'production'],
  ['APP_ENV=acceptance', 'staging'],
  ['NETLIFY=true CONTEXT=preview-server', 'preview'],
  ['TRAVIS=true TRAVIS_BRANCH=main TRAVIS_PULL_REQUEST=7', 'preview'],
  ['TRAVIS=true TRAVIS_BRANCH=main TRAVIS_PULL_REQUEST=false', 'production'],
  ...[
    ['production/developer-portal', 'development', 'error: unclear'],
    ['production/dev-portal', 'development', 'error: unclear'],
    ['wordpress-production', 'staging', 'error: unclear'],
    ['product-page', 'production', 'error: unclear'],
    ['eu/production', 'production', 'production'],
    ['pre-production', 'staging', 'staging'],
    ['review/fix-production', 'development', 'development'],
  ].flatMap(([name, tier, expected]) => [
    [`GITLAB_CI=true CI_ENVIRONMENT_NAME=${name} CI_ENVIRONMENT_TIER=${tier}`, expected],
    [`GITLAB_CI=true CI_ENVIRONMENT_NAME=${name} CI_ENVIRONMENT_TIER=${tier} ROBOTS_ENV=production`, 'production'],
  ]),
  ['GITLAB_CI=true CI_ENVIRONMENT_TIER=production CI_MERGE_REQUEST_ID=7', 'error: unclear'],
  ...['dev', 'Develop', 'next', 'eu-uat-2'].flatMap((branch) => [
    [`GITHUB_REF=refs/heads/${branch}`, 'staging', { productionBranch: 'main' }],
    [`GITHUB_REF=refs/heads/${branch}`, 'error: unclear'],
    [`GITHUB_REF=refs/heads/${branch}`, 'production', { productionBranch: branch }],
    [`RENDER=true RENDER_GIT_BRANCH=${branch}`, 'error: unclear'],
  ]),
  [
    'GITHUB_REF=refs/heads/fix/dev-server GITHUB_WORKFLOW_REF=a/b/.github/workflows/ci.yml@refs/heads/fix/dev-server',
    'production',
  ],
  ['GITHUB_REF=refs/heads/main GITHUB_WORKFLOW_REF=uat/staging/.github/workflows/ci.yml@refs/heads/main', 'production'],
  ['GITHUB_REF=refs/heads/main GITHUB_WORKFLOW_REF=a/b/.github/workflows/to_stg.yml@refs/heads/main', 'error: unclear'],
  ['GITHUB_REF=refs/heads/main GITHUB_JOB=deployStaging', 'error: unclear'],
  ['GITHUB_REF=refs/heads/main GITHUB_WORKFLOW=Deploy%20pre-prod', 'error: unclear'],
  ['GITHUB_REF=refs/heads/main GITHUB_WORKFLOW=Staging%20to%20live', 'production'],
  ['GITHUB_REF=refs/heads/main GITHUB_WORKFLOW=Dev%20portal', 'production'],
  ['GITHUB_REF=refs/tags/v1 GITHUB_WORKFLOW=Dev%20portal', 'production'],
  ['GITHUB_REF=refs/heads/topic GITHUB_WORKFLOW=Preview', 'error: unclear'],
  ['CIRCLECI=true CIRCLE_BRANCH=main CIRCLE_JOB=blog-dev', 'error: unclear'],
  ['RENDER=true RENDER_GIT_BRANCH=main RENDER_SERVICE_NAME=shop-staging', 'error: unclear'],
  ['SHOP_ENVIRONMENT=UAT', 'error: unclear'],
  ['ENV=staging', 'error: unclear'],
  ['ENV=/etc/staging/shrc', 'production'],
  ['', 'error: unclear', { dotenv: { PAYMENTS_ENV: 'staging' } }],
  ['PAYMENTS_ENV=live', 'production', { dotenv: { PAYMENTS_ENV: 'staging' } }],
  ...[
    ['', 'error: unclear'],
    ['GITHUB_REF=refs/heads/main', 'error: unclear'],
    ['NETLIFY_LOCAL=true CONTEXT=production', 'error: unclear'],
    ['GITHUB_REF=refs/pull/1/merge', 'preview'],
    ['ROBOTS_ENV=production', 'production'],
    ['CF_PAGES=1 CF_PAGES_BRANCH=main', 'production'],
  ].map((row) => [...row, { requireEnvironment: true }]),
  ['', 'error: unclear', { requireEnvironment: true, mode: 'de' }],
  ['', 'error: unclear', { requireEnvironment: true, dotenv: { ROBOTS_ENV: 'production' } }],
  ['', 'test', { mode: 'analyze' }],
  ['', 'test', { mode: 'E2E' }],
  ['', 'error: unclear', { mode: 'eu' }],
  ['NETLIFY=true', 'error: unclear', { mode: 'analyze' }],
  ['VERCEL_ENV=production', 'production', { mode: 'analyze' }],
  ['VERCEL_ENV=production', 'error: conflict', { mode: 'qa' }],
])('%s gives %s (%j)', (variables, expected, options = undefined) => {
  expect(outcome(variables, options)).toBe(expected)
})

const hintOf = (env, config = {}) => {
  try {
    return generate(config, { env })
  } catch ({ diagnostics }) {
    return diagnostics[0].hint
      .split('\n')
      .filter((line) => line.startsWith(' ') && line.includes('ROBOTS_ENV'))
      .map((line) => line.trim())
  }
}

// biome-ignore-start lint/suspicious/noTemplateCurlyInString: GitHub's expressions
const [STAGING, PRODUCTION] = ['ROBOTS_ENV: staging', 'ROBOTS_ENV: production']
const required = { requireEnvironment: true }

test.each([
  [{ GITHUB_REF: 'refs/heads/develop', GITHUB_JOB: 'staging' }, {}, [STAGING, PRODUCTION]],
  [{ GITHUB_REF: 'refs/heads/develop' }, {}, ["ROBOTS_ENV: ${{ github.ref_name == 'develop' && 'staging' || '' }}"]],
  [
    { GITHUB_REF: 'refs/heads/topic' },
    { ...required, productionBranch: 'live' },
    ["ROBOTS_ENV: ${{ (github.ref_name == 'live' || github.ref_type == 'tag') && 'production' || 'staging' }}"],
  ],
  [{ GITHUB_REF: 'refs/heads/trunk' }, required, [STAGING, PRODUCTION]],
  [
    { GITHUB_REF: 'refs/heads/main', GITHUB_EVENT_NAME: 'pull_request_target' },
    {},
    [
      "ROBOTS_ENV: ${{ github.event.pull_request && (!github.event.pull_request.merged && 'preview' || (github.base_ref == 'main' || github.base_ref == 'master') && 'production') || '' }}",
    ],
  ],
  [{ GITHUB_REF: "refs/heads/staging-'$(id)" }, {}, [STAGING, PRODUCTION]],
  [{ GITLAB_CI: 'true', CI_JOB_NAME: 'deploy:uat' }, {}, [STAGING, PRODUCTION]],
  [{ GITLAB_CI: 'true', CI_COMMIT_BRANCH: 'main' }, required, [PRODUCTION, STAGING]],
  [{ CIRCLECI: 'true', CIRCLE_BRANCH: 'main', CIRCLE_PULL_REQUEST: 'a' }, {}, [PRODUCTION, STAGING]],
  [{ RENDER: 'true', RENDER_GIT_BRANCH: 'main' }, required, ['ROBOTS_ENV=production', 'ROBOTS_ENV=staging']],
  [
    { TF_BUILD: 'True', BUILD_SOURCEBRANCH: 'refs/heads/dev' },
    {},
    ['if [ "$BUILD_SOURCEBRANCH" = "refs/heads/dev" ]; then export ROBOTS_ENV=staging; fi'],
  ],
])('the stop for %j and %j has lines to paste', (env, config, lines) => expect(hintOf(env, config)).toEqual(lines))
// biome-ignore-end lint/suspicious/noTemplateCurlyInString: GitHub's expressions

test("the stop on a development branch offers the config's one line first", () => {
  expect(() => generate({}, { env: { GITHUB_REF: 'refs/heads/develop' } })).toThrow(
    /productionBranch: 'main'.*ROBOTS_ENV/s,
  )
})

test.each([
  ['qa.shop.example', {}, false],
  ['qa.shop.example', { VERCEL_ENV: 'production' }, true],
  ['dev.shop.example', { VERCEL_ENV: 'production' }, true],
  ['eu-stg.shop.example', { VERCEL_ENV: 'production' }, false],
])('%s with %j is open: %s', async (host, env, isOpen) => {
  const response = await createHandler(
    { site: 'https://shop.example' },
    { env },
  )(new Request(`https://${host}/robots.txt`))
  expect((await response.text()).includes('Allow: /')).toBe(isOpen)
})

test.each([
  ['staging.shop.example', false],
  ['shop-uat.host.example', false],
  ['qa.shop.example', true],
  ['staging.co.uk', true],
])('with no site, %s is open: %s', async (host, isOpen) => {
  const response = await createHandler({}, { env: {} })(new Request(`https://${host}/robots.txt`))
  expect((await response.text()).includes('closed to crawlers')).toBe(!isOpen)
})
