import { tmpdir } from 'node:os'
import { expect, test } from 'vitest'
import { cli, createSite } from './support/site.js'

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

test.each([
  [true, build({ env: ['ROBOTS_ENV'] })],
  [true, { globalEnv: ['ROBOTS_*'], ...build({}) }],
  [true, build({ passThroughEnv: ['ROBOTS_ENV'], cache: false })],
  [true, { tasks: { build: {}, 'web#build': { env: ['ROBOTS_ENV'] } } }],
  [true, build({ env: ['ROBOTS_ENV'] }), { env: ['$TURBO_EXTENDS$', 'OTHER'] }],
  [false, build({ passThroughEnv: ['ROBOTS_ENV'] })],
  [false, build({ env: ['ROBOTS_*', '!ROBOTS_ENV'] })],
  [false, { tasks: { build: { env: ['ROBOTS_ENV'] }, 'web#build': {} } }],
  [false, build({ env: ['ROBOTS_ENV'] }), { env: ['OTHER'] }],
])('builds: %s, with %j and %j', async (isKeyed, root, own = undefined) => {
  const { status, output } = await monorepo(root, own).run('turbo run build --env-mode=loose', {
    ROBOTS_ENV: 'preview',
  })
  expect([status === 0, output]).toEqual([
    isKeyed,
    expect.stringContaining(isKeyed ? 'robots.txt for preview' : '"ROBOTS_ENV"]. passThroughEnv'),
  ])
})

test('in CI, Vercel needs no set-up, and Netlify needs its variables in the key', async () => {
  await monorepo(build({})).succeed('turbo run build', {
    CI: '1',
    VERCEL: '1',
    VERCEL_ENV: 'preview',
    VERCEL_TARGET_ENV: 'preview',
  })
  const netlify = { CI: 'true', NETLIFY: 'true', CONTEXT: 'deploy-preview' }
  expect(await monorepo(build({})).fail('turbo run build', netlify)).toContain('[environment-unclear]')
  expect(await monorepo(build({ passThroughEnv: ['NETLIFY', 'CONTEXT'] })).fail('turbo run build', netlify)).toContain(
    '"env": ["CONTEXT"]',
  )
  await monorepo(build({ env: ['NETLIFY', 'CONTEXT'] })).succeed('turbo run build', netlify)
})

test.each([
  [false, build({})],
  [false, build({ cache: false })],
  [true, build({ cache: false, passThroughEnv: ['ROBOTS_ENV'] })],
  [true, build({ env: ['ROBOTS_ENV'] })],
])('outside CI, ROBOTS_ENV is never hidden: builds %s with %j', async (isListed, root) => {
  const { status, output } = await monorepo(root).run('turbo run build', { ROBOTS_ENV: 'staging' })
  expect([status === 0, output]).toEqual([
    isListed,
    expect.stringContaining(isListed ? 'for staging' : '[turbo-cache]'),
  ])
  if (isListed) expect((await monorepo(root).succeed('turbo run build')).output).toContain('for production')
})

test.each([
  [true, { env: ['ROBOTS_ENV'] }, {}],
  [false, { env: ['OTHER'] }, { env: ['ROBOTS_ENV'] }],
])("builds %s where another package's config that it extends has %j", async (isKeyed, shared, root) => {
  const site = monorepo(build(root), undefined, {
    'package.json': JSON.stringify({ name: 'root', packageManager: 'npm@11.0.0', workspaces: ['web', 'tools/*'] }),
    'web/turbo.json': JSON.stringify({ extends: ['//', 'base'] }),
    'tools/base/package.json': '{ "name": "base" }',
    'tools/base/turbo.json': JSON.stringify({ extends: ['//'], ...build(shared) }),
  })
  const { output } = await site.run('turbo run build', { ROBOTS_ENV: 'staging' })
  expect(output).toContain(isKeyed ? 'for staging' : 'tools/base/turbo.json')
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

  site.write('turbo.json', JSON.stringify(build({ env: ['ROBOTS_ENV'] })))
  site.write('web/.env.production', 'ROBOTS_ENV=staging')
  expect((await site.succeed('turbo run build')).output).toContain('for staging')
})
