import { expect, test } from 'vitest'
import { generate } from '../generate/generate.js'

const environments = { QA: { access: 'closed' }, de: { access: 'public' } }

function outcome(variables, { productionBranch, ...options } = {}) {
  const env = Object.fromEntries(variables.split(' ').map((pair) => pair.split('=').map(decodeURIComponent)))
  try {
    return generate({ environments, productionBranch }, { env, ...options }).environment.name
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
  ['ROBOTS_ENV=de VERCEL_ENV=preview', 'de'],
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
  ['GITHUB_REF=refs/pull/1/merge VERCEL_ENV=production', 'production'],
  ['TURBO_HASH=a CI=true', 'error: unclear'],
  ['TURBO_HASH=a CI=false', 'production'],
  ['TURBO_HASH=a CI=1 VERCEL_ENV=production', 'production'],
  ['', 'error: unclear', { mode: 'analyze' }],
  ['VERCEL_ENV=production', 'production', { mode: 'analyze' }],
  ['VERCEL_ENV=production', 'error: conflict', { mode: 'qa' }],
])('%s gives %s (%j)', (variables, expected, options = undefined) => {
  expect(outcome(variables, options)).toBe(expected)
})
