import { expect, test } from 'vitest'
import { CLOSED, SHOP, SHOP_FILE } from '../support/frameworks.js'
import { cli, createSite } from '../support/site.js'
import { install, outside } from './install.js'

test("Nx never restores one environment's file for another", async () => {
  const settings = (build) =>
    JSON.stringify({
      analytics: false,
      neverConnectToCloud: true,
      namedInputs: { deployment: [{ env: 'ROBOTS_ENV' }, { env: 'CONTEXT' }] },
      targetDefaults: { build: { outputs: ['{projectRoot}/dist'], ...build } },
    })
  const files = {
    'package.json': '{ "name": "all", "private": true, "workspaces": ["web"] }',
    '.gitignore': 'node_modules\ndist\n.nx\n',
    // Nx copies this into the task's variables.
    '.env.local': 'VERCEL_ENV=development',
    'web/package.json': '{ "name": "web", "scripts": { "build": "robotsmith build --out dist/robots.txt" } }',
    'web/robots.config.json': JSON.stringify(SHOP),
    'nx.json': settings({ cache: false }),
  }
  const site = createSite(files, outside({ needsNode24: true }))
  await install(site, 'nx')
  await site.succeed('nx build web')

  site.write('nx.json', settings({ cache: true }))
  expect(await site.fail('nx build web')).toContain('"inputs": ["default", "^default", { "env": "ROBOTS_ENV" }]')
  site.write('web/project.json', '{ "targets": { "build": { "inputs": ["default", "deployment"] } } }')
  await site.succeed('nx build web', { NETLIFY: 'true', CONTEXT: 'deploy-preview' })
  expect(site.read('web/dist/robots.txt')).toMatch(CLOSED)
  await site.succeed('nx build web')
  expect(site.read('web/dist/robots.txt')).toBe(SHOP_FILE)
  expect(await site.fail('nx build web', { APP_ENV: 'staging', ROBOTS_ENV: '', CONTEXT: 'other' })).toContain(
    '{ "env": "APP_ENV" }',
  )

  site.write('web/project.json', '{ "targets": { "build": { "inputs": ["{projectRoot}/src/**", "deployment"] } } }')
  expect(await site.fail('nx build web')).toContain('"{workspaceRoot}/web/robots.config.json"')
  await site.succeed(`(cd web && ${cli} init --yes) && nx build web`)

  // The list form, with a filter that only Nx can apply. init leaves it alone, and the stop gives the whole list.
  const filtered = { filter: { projects: ['web'] }, inputs: ['default', { env: 'OTHER' }] }
  const listForm = JSON.parse(settings({ cache: true }))
  listForm.targetDefaults.build = [listForm.targetDefaults.build, filtered]
  site.write('nx.json', JSON.stringify(listForm))
  site.write('web/project.json', null)
  expect((await site.succeed(`cd web && ${cli} init --yes`)).output).toContain('{ "env": "ROBOTS_ENV" }')
  expect(JSON.parse(site.read('nx.json'))).toEqual(listForm)
  const [inputs] = /"inputs": \[.*?\]/.exec(await site.fail('nx build web'))
  site.write('web/project.json', `{ "targets": { "build": { ${inputs} } } }`)
  const { targets } = JSON.parse((await site.succeed('nx show project web --json')).stdout)
  expect(targets.build.inputs).toEqual(expect.arrayContaining([{ env: 'OTHER' }, { env: 'ROBOTS_ENV' }]))

  site.write('.env.local', null)
  const github = { CI: 'true', GITHUB_ACTIONS: 'true', GITHUB_REF: 'refs/pull/7/merge' }
  expect(await site.fail('nx build web', github)).toContain('ROBOTS_ENV: ')
  await site.succeed('nx build web', { ...github, ROBOTS_ENV: 'preview' })
  expect(site.read('web/dist/robots.txt')).toMatch(CLOSED)
})
