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
    expect.stringContaining(isKeyed ? 'robots.txt for preview' : '[turbo-cache]'),
  ])
})

const KEYED = build({ env: ['ROBOTS_ENV'] })

test('on Vercel, ROBOTS_ENV must be in the key, and need not be set', async () => {
  const vercel = { CI: '1', VERCEL: '1', VERCEL_ENV: 'production', VERCEL_TARGET_ENV: 'production' }
  const staging = { ...vercel, ROBOTS_ENV: 'staging' }
  expect(await monorepo(build({})).fail('turbo run build', staging)).toContain('"env": ["ROBOTS_ENV"]')
  expect((await monorepo(KEYED).succeed('turbo run build', staging)).output).toContain('for staging')
  expect((await monorepo(KEYED).succeed('turbo run build', vercel)).output).toContain('for production')
})

test("one stop names all of the key's missing variables, and no others", async () => {
  const netlify = { CI: 'true', NETLIFY: 'true', CONTEXT: 'deploy-preview' }
  const passThroughEnv = ['NETLIFY', 'CONTEXT']
  const stopWith = (task) => monorepo(build(task)).fail('turbo run build', netlify)
  expect(await stopWith({ passThroughEnv })).toContain('"env": ["ROBOTS_ENV", "CONTEXT"]')
  expect(await stopWith({ passThroughEnv, env: ['ROBOTS_ENV'] })).not.toContain('ROBOTS_ENV')
  expect(await stopWith({ env: ['NETLIFY'] })).toContain('"ROBOTS_ENV", "CONTEXT"')
  await monorepo(build({ env: ['ROBOTS_ENV', ...passThroughEnv] })).succeed('turbo run build', netlify)
})

test.each(['heads/main', 'pull/7/merge', 'heads/develop'])('GitHub Actions on %s takes one fix', async (ref) => {
  const github = { CI: 'true', GITHUB_ACTIONS: 'true', GITHUB_REF: `refs/${ref}` }
  const site = monorepo(build({}))
  const first = await site.fail('turbo run build', github)
  expect(first).toContain('"env": ["ROBOTS_ENV"]')
  expect(first.match(/ROBOTS_ENV: /g)).toHaveLength(1)

  await site.succeed(`cd web && ${cli} init --yes`)
  const second = await site.fail('turbo run build', github)
  expect(second).toContain('ROBOTS_ENV: ')
  expect(second).not.toContain('turbo.json')
  await site.succeed('turbo run build', { ...github, ROBOTS_ENV: 'preview' })
})

test('a staging build in CI is never advised to become production', async () => {
  const env = { CI: 'true', GITHUB_ACTIONS: 'true', GITHUB_REF: 'refs/heads/main', NEXT_PUBLIC_APP_ENV: 'staging' }
  const output = await monorepo(KEYED).fail('turbo run build', env)
  expect(output).toContain('ROBOTS_ENV to "staging"')
  expect(output).not.toContain('github.ref')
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

test("a package that extends another's config must list the variable itself", async () => {
  const site = monorepo(KEYED, undefined, {
    'package.json': JSON.stringify({ name: 'root', packageManager: 'npm@11.0.0', workspaces: ['web', 'tools/*'] }),
    'web/turbo.json': JSON.stringify({ extends: ['//', 'base'] }),
    'tools/base/package.json': '{ "name": "base" }',
    'tools/base/turbo.json': JSON.stringify({ extends: ['//'], ...build({ env: ['OTHER'] }) }),
  })
  expect(await site.fail('turbo run build', { ROBOTS_ENV: 'staging' })).toContain('"$TURBO_EXTENDS$", "ROBOTS_ENV"')
  await site.succeed(`cd web && ${cli} init --yes`)
  expect((await site.succeed('turbo run build', { ROBOTS_ENV: 'staging' })).output).toContain('for staging')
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
