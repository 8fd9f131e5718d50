// What real git tells a build. rule.test.ts has every combination of its answers.
import { expect, test } from 'vitest'
import { cli, createSite } from './support/site.js'

const COMMIT = 'git -c user.name=a -c user.email=a@a.example commit -q --allow-empty -m step'

test.each([
  ['true', 'staging'],
  ['git checkout -q --detach', 'staging'],
  ['git checkout -qb deploy', 'staging'],
  ['git tag v2 && git checkout -q $(git rev-parse HEAD)', 'staging'],
  ['git checkout -q main', 'production'],
  ['git checkout -q v1', 'stop'],
  ['git tag v2 && git checkout -q refs/tags/v2', 'stop'],
  ['git checkout -q --orphan gh-pages', 'stop'],
  ['rm -rf .git && git init -qb main', 'stop'],
  ['rm -rf .git', 'stop'],
])('a nightly job starts on develop, and runs "%s": %s', async (steps, expected) => {
  const site = createSite({ 'robots.config.json': '{ "productionBranch": "main" }' })
  const { stdout } = await site.succeed(
    `git init -qb main && ${COMMIT} && git tag v1 && git checkout -qb develop && ${COMMIT} && git rev-parse HEAD && ${steps}`,
  )
  const nightly = { GITHUB_REF: 'refs/heads/develop', GITHUB_EVENT_NAME: 'schedule', GITHUB_SHA: stdout.trim() }
  const { stderr } = await site.run(`${cli} build`, nightly)
  expect(stderr).toContain(expected === 'stop' ? '[environment-unclear]' : `robots.txt for ${expected}`)
})
