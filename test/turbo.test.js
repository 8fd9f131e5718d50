import { tmpdir } from 'node:os'
import { expect, test } from 'vitest'
import { cli, createSite, mockServer } from './support/site.js'

function monorepo(root, own, more = {}) {
  const workspace = { name: 'web', scripts: { build: 'npm run robots', robots: `${cli} build` } }
  const files = {
    'package.json': JSON.stringify({ name: 'root', packageManager: 'npm@11.0.0', workspaces: ['web'] }),
    'package-lock.json': JSON.stringify({ lockfileVersion: 3, packages: { '': { workspaces: ['web'] }, web: {} } }),
    'turbo.json': `// comments and trailing commas are allowed\n${JSON.stringify(root).replace(/}$/, ',}')}`,
    'web/package.json': JSON.stringify(workspace),
    'web/robots.config.json': '{}',
    'web/turbo.json': own ? JSON.stringify({ extends: ['//'], tasks: { build: own } }) : null,
    ...more,
  }
  return createSite(files, { parent: tmpdir() })
}

const build = (task) => ({ tasks: { build: task } })

const KEYED = build({ env: ['ROBOTS_ENV'] })

test('on Vercel, ROBOTS_ENV must be in the key, and need not be set', async () => {
  const vercel = { CI: '1', VERCEL: '1', VERCEL_ENV: 'production', VERCEL_TARGET_ENV: 'production' }
  const replaced = monorepo(KEYED, { env: ['OTHER'] })
  expect(await replaced.fail('turbo run build', vercel)).toContain('"env": ["OTHER", "ROBOTS_ENV"]')
  const inputs = [{ mode: 'startup', withDefaults: true }]
  const { output } = await monorepo(build({ env: ['ROBOTS_*'], inputs })).succeed('turbo run build', vercel)
  expect([output, output]).toEqual([expect.stringContaining('for production'), expect.not.stringContaining('[turbo-')])
})

test('after init, Azure Pipelines is known as CI, and takes one fix', async () => {
  const azure = { TF_BUILD: 'True' }
  const site = monorepo(build({}))
  await site.succeed(`cd web && ${cli} init --yes`)
  const output = await site.fail('turbo run build', azure)
  expect(output).toContain('azure-pipelines.yml')
  expect(output).not.toContain('turbo.json')
  expect((await site.succeed('turbo run build', { ...azure, ROBOTS_ENV: 'preview' })).output).toContain('for preview')
})

test("a platform's variable must be in the key too, and a staging build is never advised to become production", async () => {
  const site = monorepo(build({ env: ['ROBOTS_ENV'], passThroughEnv: ['NETLIFY', 'CONTEXT', 'APP_ENV'] }))
  const netlify = { CI: 'true', NETLIFY: 'true', CONTEXT: 'deploy-preview' }
  expect(await site.fail('turbo run build', netlify)).toMatch(/lacks CONTEXT, .*"env": \["ROBOTS_ENV", "CONTEXT"\]/s)
  const github = { CI: 'true', GITHUB_ACTIONS: 'true', GITHUB_REF: 'refs/heads/main', APP_ENV: 'staging' }
  expect(await site.fail('turbo run build', github)).toContain('ROBOTS_ENV to "staging"')
})

test('a lone package is asked about too, and its remote cache is not', async () => {
  const requests = []
  const cache = await mockServer(({ url }, response) => {
    requests.push(url)
    response.writeHead(404).end()
  })
  const manifest = { name: 'shop', packageManager: 'npm@11.0.0', scripts: { build: 'true' } }
  const site = monorepo(build({}), undefined, { 'package.json': JSON.stringify(manifest), 'robots.config.json': '{}' })
  const remote = { TURBO_API: cache, TURBO_TOKEN: 'a', TURBO_TEAM: 'b' }
  expect(await site.fail(`${cli} build`, { TURBO_HASH: 'a', ...remote })).toContain('"env": ["ROBOTS_ENV"]')
  expect(requests).toEqual([])
})

test("where Turborepo can't be asked, a build warns and goes on", async () => {
  const site = monorepo({ tasks: {} })
  const { output } = await site.succeed(`cd web && ${cli} build`, { TURBO_HASH: 'a' })
  expect(output).toMatch(/could not be asked.*\[turbo-cache\]/s)
})

test('an ignored .env file that decides must be an input, and then production is never its cached build', async () => {
  const site = monorepo(build({ env: ['ROBOTS_ENV'] }), undefined, {
    '.gitignore': '.env\n.turbo\nnode_modules\n',
    'web/.env': 'ROBOTS_ENV=staging',
  })
  const [, inputs] = /"inputs": (\[.*\])\./.exec(await site.fail('git init -q && turbo run build'))
  site.write('turbo.json', JSON.stringify(build({ env: ['ROBOTS_ENV'], inputs: JSON.parse(inputs) })))
  expect((await site.succeed('turbo run build')).output).toContain('for staging')
  site.write('web/.env', null)
  expect((await site.succeed('turbo run build')).output).toContain('for production')
})

test('a task whose inputs leave out the config stops, until init adds it', async () => {
  const site = monorepo(build({ env: ['ROBOTS_ENV'], inputs: ['src/**'] }))
  expect(await site.fail('turbo run build')).toContain('"inputs": ["$TURBO_DEFAULT$", "robots.config.json"]')
  await site.succeed(`(cd web && ${cli} init --yes) && turbo run build`)
  site.write('web/robots.config.json', '{ "disallow": "/new/" }')
  expect((await site.succeed('turbo run build')).output).toContain('Disallow: /new/')
})

test('a task that is never cached needs no key, but must see ROBOTS_ENV', async () => {
  const site = monorepo(build({ cache: false, inputs: ['src/**'] }))
  expect(await site.fail('turbo run build')).toContain('Turborepo hides ROBOTS_ENV')
  if (process.platform === 'linux') await site.succeed('turbo run build --env-mode=loose', { CI: 'true' })
  site.write('turbo.json', JSON.stringify(build({ cache: false, passThroughEnv: ['ROBOTS_ENV'] })))
  const pullRequest = { CI: 'true', GITHUB_ACTIONS: 'true', GITHUB_REF: 'refs/pull/7/merge' }
  expect((await site.succeed('turbo run build', pullRequest)).output).toContain('for preview')
})

const WRAPPED = {
  'package.json': JSON.stringify({ name: 'root', packageManager: 'npm@11.0.0', workspaces: ['web', 'edge'] }),
  'web/package.json': JSON.stringify({ name: 'web', scripts: { build: `${cli} build`, deploy: 'npm run build' } }),
  'web/robots.config.json': '{ "requireEnvironment": true }',
  'edge/package.json': JSON.stringify({ name: 'edge', scripts: { bundle: 'cd .. && npm run build -w web' } }),
}

test.runIf(process.platform === 'linux').each(['deploy', 'bundle'])(
  'the task that is checked is the one that runs, and init keys it: %s',
  async (task) => {
    const site = monorepo({ tasks: { build: { env: ['ROBOTS_ENV'] }, deploy: {}, bundle: {} } }, undefined, WRAPPED)
    const live = { CI: 'true', ROBOTS_ENV: 'production' }
    const output = await site.fail(`git init -q && turbo run ${task}`, live)
    expect(output).toContain(`give the task "${task}"`)
    expect(output).not.toMatch(/no ROBOTS_ENV|ROBOTS_ENV is not set/)

    await site.succeed(`(cd web && ${cli} init --yes) && turbo run ${task}`, live)
    site.write('web/robots.config.json', '{ "disallow": "/new/" }')
    expect((await site.succeed(`turbo run ${task}`, live)).output).toContain('Disallow: /new/')
    expect((await site.succeed(`turbo run ${task}`, { ...live, ROBOTS_ENV: 'staging' })).output).toContain(
      'for staging',
    )
  },
)

test("where Turborepo's process can't be seen, each task that leads to the running script is checked", async () => {
  const site = monorepo({ tasks: { build: { env: ['ROBOTS_ENV'] }, deploy: {} } }, undefined, WRAPPED)
  const output = await site.fail('cd web && npm run build', { TURBO_HASH: 'a', ROBOTS_ENV: 'staging' })
  expect(output.match(/give the task "\w+"/g)).toEqual(['give the task "deploy"'])
})
