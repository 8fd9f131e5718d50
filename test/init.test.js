import { tmpdir } from 'node:os'
import { describe, expect, test } from 'vitest'
import { SHOP_FILE } from './support/frameworks.js'
import { cli, createSite as siteInRepository } from './support/site.js'

/** It sees the repository's packages, but not its formatter's config. */
const createSite = (files) => siteInRepository({ '.git/HEAD': '', ...files })
/** Outside the repository, whose own turbo.json is no part of these projects. */
const project = (files) => siteInRepository(files, { parent: tmpdir() })
const using = (...names) => JSON.stringify({ dependencies: Object.fromEntries(names.map((name) => [name, '*'])) })
const built = async (site) => (await site.succeed(`${cli} build`)).stdout

/** Runs init twice, and gives the file that the first run left and the second kept. */
async function edited(files, name, folder = '.') {
  const site = project(files)
  await site.succeed(`cd ${folder} && ${cli} init --yes`)
  const text = site.read(name)
  expect(JSON.parse((await site.succeed(`cd ${folder} && ${cli} init --yes --json`)).stdout).changed).toEqual([])
  expect(site.read(name)).toBe(text)
  return text
}

/** A text before and after an edit, from one in which «» mark what is added. */
const before = (marked) => marked.replace(/«[^»]*»/g, '')
const after = (marked) => marked.replace(/[«»]/g, '')

test.each([
  ['package.json', '{ "devDependencies": { "vite": "8", "astro": "5" } }', 'robotsmith/astro'],
  ['next.config.ts', '', 'withRobots(nextConfig)'],
  ['package.json', '{ "scripts": { "vite": "vite" } }', 'robotsmith build --out dist/'],
  ['package.json', using('@docusaurus/core', 'webpack'), 'robotsmith build --out build/'],
  ['package.json', using('@11ty/eleventy', 'vite'), 'robotsmith build --out _site/'],
  ['hugo.toml', '', 'robotsmith build --out public/'],
])('init with %s %s', async (name, content, line) => {
  const site = createSite({ [name]: content })
  expect((await site.succeed(`${cli} init`)).stdout).toContain(line)
  expect((await site.succeed(`${cli} build`)).stdout).toBe('User-agent: *\nAllow: /\n')
})

test('init and import start from a file, and overwrite nothing', async () => {
  const site = createSite({ 'public/robots.txt': `\ufeff${SHOP_FILE.replaceAll('\n', '\r\n')}` })
  await site.succeed(`${cli} init`)
  expect((await site.succeed(`${cli} build`)).stdout).toBe(SHOP_FILE)
  site.write('robots.config.ts', 'export default mine')
  for (const args of ['init', 'import public/robots.txt --out robots.config.ts'])
    expect((await site.run(`${cli} ${args}`)).status).toBe(2)
  expect(site.read('robots.config.ts')).toBe('export default mine')
})

test('init edits nothing unasked, and --yes finishes the job later', async () => {
  const site = createSite({ 'next.config.mjs': 'export default {}\n', 'public/robots.txt': SHOP_FILE })
  await site.succeed(`${cli} init`)
  expect((await site.run(`${cli} init`)).status).toBe(2)
  expect(site.read('next.config.mjs')).toBe('export default {}\n')
  site.write('robots.config.ts', 'export default {}')
  expect(JSON.parse((await site.succeed(`${cli} init --yes --json`)).stdout)).toMatchObject({
    changed: ['next.config.mjs'],
    todo: [{ text: expect.stringContaining('Delete public/robots.txt') }, { text: expect.stringContaining('staging') }],
  })
  expect([site.read('robots.config.ts'), site.read('public/robots.txt')]).toEqual(['export default {}', SHOP_FILE])
})

describe('a second try', () => {
  const old = "export default () => ({ rules: { disallow: '/a' }, sitemap: new URL('/s.xml', process.env.LIVE).href })"
  const live = { LIVE: 'https://shop.example' }

  test.each(['init', 'import live.txt --out robots.config.ts'])(
    '%s replaces our allow-all config, even a formatted one, and keeps its settings',
    async (args) => {
      const site = createSite({ 'app/robots.ts': old, 'live.txt': 'User-agent: *\nDisallow: /a\n' })
      expect((await site.succeed(`${cli} init`)).stdout).toContain('run init again')
      const starter = site.read('robots.config.ts').replace('({\n', "({\n  productionBranch: 'live',\n")
      site.write('robots.config.ts', starter.replaceAll("'", '"').replaceAll('\n', '\r\n'))
      await site.succeed(`${cli} ${args}`, live)
      expect(site.read('robots.config.ts')).toMatch(/productionBranch: "live".*'\/a'/s)
    },
  )

  test('an edited config stays', async () => {
    const site = createSite({ 'app/robots.ts': old })
    await site.succeed(`${cli} init`)
    const mine = site.read('robots.config.ts').replace('// disallow', 'disallow')
    site.write('robots.config.ts', mine)
    await site.succeed(`${cli} init --yes`, live)
    expect(site.read('robots.config.ts')).toBe(mine)
  })
})

test.each([
  ['robots.config.ts', "export const robots = { disallow: '/a' }"],
  ['robots.config.js', "module.exports = [{ UserAgent: '*', Disallow: '/a' }]"],
])("someone else's %s stops init", async (name, source) => {
  const site = project({ [name]: source, 'vite.config.js': 'export default {}' })
  expect(await site.fail(`${cli} init --yes`)).toContain(`${name} is not a robotsmith config`)
  expect([site.read(name), site.read('vite.config.js')]).toEqual([source, 'export default {}'])
})

test.each([
  ['app/robots.ts', "export default () => ({ rules: { disallow: '/a' } })"],
  ['endpoint.txt', 'const text = `\nUser-agent: *\nDisallow: /a\n`'],
  ['layouts/robots.txt', 'User-agent: *\n{{ range .Pages }}\nDisallow: {{ .RelPermalink }}\n{{ end }}'],
  ['settings', '{ "disallow": "/a" }'],
])('import refuses %s, and points to init', async (name, source) => {
  const site = createSite({ [name]: source })
  expect(await site.fail(`${cli} import ${name} --out robots.config.ts`)).toContain('robotsmith init')
  expect(site.has('robots.config.ts')).toBe(false)
})

describe('what makes the file today', () => {
  test("Nuxt Robots' file is imported, and its options and route rules are named", async () => {
    const site = createSite({
      'public/_robots.txt': 'User-agent: *\nDisallow: /a\n',
      'layers/seo/nuxt.config.ts': "export default { modules: ['@nuxtjs/robots'], robots: { blockAiBots: true } }",
      'nuxt.config.ts': "export default { routeRules: { '/secret': { robots: false }, '/shop': { ssr: false } } }",
    })
    const { stdout } = await site.succeed(`${cli} init`)
    expect(stdout).toMatch(/blockAiBots becomes block: \['@ai'.*routeRules.*noindex.*\/secret/s)
    expect(stdout).not.toContain('/shop')
    expect(await built(site)).toContain('Disallow: /a')
  })

  test('app/robots.ts is run as production, and its output stays out of the JSON', async () => {
    const site = createSite({
      '.env.production': 'HOST_NAME=shop.example\nSITE=https://$HOST_NAME',
      '.env.local': 'HOST_NAME=stage.shop.example',
      '.env.production.local': 'SITE=https://stage.shop.example',
      'src/app/robots.ts': `export default async () => {
        console.log('noise')
        const { VERCEL_ENV, NODE_ENV, SITE } = process.env
        const disallow: string = VERCEL_ENV === 'production' && NODE_ENV === 'production' ? '/basket/' : '/'
        return { rules: [{ disallow }, { userAgent: ['GPTBot'], disallow: '/' }], sitemap: SITE + '/sitemap.xml' }
      }`,
    })
    const { stdout } = await site.succeed(`${cli} init --json`, { VERCEL_ENV: 'preview' })
    expect(JSON.parse(stdout).from).toBe('src/app/robots.ts')
    expect(site.read('robots.config.ts')).toContain("site: 'https://shop.example',")
    expect(await built(site)).toMatch(
      /\*\nDisallow: \/basket\/\n.*GPTBot\n.*Sitemap: https:\/\/shop.example\/sitemap.xml/s,
    )
  })

  test("a staging site's closed file is named, and its rules are not asked for", async () => {
    const site = createSite({
      'public/robots.txt': SHOP_FILE,
      'public-staging/robots.txt': 'User-agent: *\nDisallow: /',
    })
    expect((await site.succeed(`${cli} init`)).stdout).toMatch(/public-staging.*don't copy its rules/)
  })

  test("VitePress gets its public file's rules, and the plugin's line", async () => {
    const site = createSite({
      'docs/.vitepress/config.mts': 'export default {}',
      'docs/public/robots.txt': 'User-agent: *\nDisallow: /a\n',
    })
    const { stdout } = await site.succeed(`${cli} init --yes`)
    expect(stdout).toMatch(/config\.mts.*vite: \{ plugins: \[robots\(\)\] \}.*Delete docs\/public\/robots\.txt/s)
    site.write(
      'docs/.vitepress/config.mts',
      "import robots from 'robotsmith/vite'\nexport default { vite: { plugins: [robots()] } }",
    )
    expect((await site.succeed(`${cli} init --yes`)).stdout).not.toContain('Add the adapter')
    expect(await built(site)).toBe('User-agent: *\nDisallow: /a\n')
  })

  test('a next-sitemap config comes before its old output', async () => {
    const site = createSite({
      'public/robots.txt': 'User-agent: *\nDisallow: /stale/\n',
      'next-sitemap.config.cjs': `module.exports = { siteUrl: 'https://shop.example/', generateRobotsTxt: true,
        robotsTxtOptions: { policies: [{ userAgent: '*', disallow: ['/a'] }], additionalSitemaps: ['https://shop.example/b.xml'] } }`,
    })
    expect((await site.succeed(`${cli} init`)).stdout).toMatch(/generateRobotsTxt: false.*Delete public\/robots.txt/s)
    expect(await built(site)).toMatch(/Disallow: \/a\n.*shop.example\/sitemap.xml\n.*shop.example\/b.xml/s)
  })

  test.each(['process.env.SITE', '"http://localhost:3000"'])('a sitemap at %s is left out', async (origin) => {
    const site = createSite({
      'app/robots.js': `export default () => ({ rules: { disallow: '/a' }, sitemap: ${origin} + '/s.xml' })`,
    })
    expect((await site.succeed(`${cli} init`)).stdout).toContain("Add your sitemap's public URL")
    expect(await built(site)).not.toContain('Sitemap')
  })

  test.each([
    ['app/robots.ts', "export default () => ({ rules: { disallow: process.env.IS_LIVE ? '/a' : '/' } })"],
    ['public/robots.txt', 'User-agent: *\nDisallow: /\n'],
  ])('a closed %s is explained, and nothing is written', async (name, content) => {
    const site = project({ [name]: content, 'next.config.mjs': 'export default {}' })
    expect(await site.fail(`${cli} init --yes`)).toContain(`${name} keeps Google from the home page`)
    expect([site.has('robots.config.ts'), site.read('next.config.mjs')]).toEqual([false, 'export default {}'])
  })

  test.each([
    ['app/robots.ts', 'export default () => process.exit(0)'],
    ['app/robots.ts', 'export default () => new Promise(() => {})'],
    ['app/(seo)/robots.txt/route.ts', ''],
    ['src/pages/robots.txt.ts', ''],
    ['server/routes/robots.txt.get.ts', ''],
    ['src/routes/robots.txt/+server.js', ''],
    ['app/routes/robots[.]txt.tsx', ''],
    ['public/robots.txt', '<!doctype html><html></html>'],
    ['src/robots.txt', 'User-agent: *\nSitemap: {{ site.url }}/sitemap.xml'],
    ['package.json', using('astro-robots-txt'), 'astro-robots-txt'],
    ['nuxt.config.ts', "export default { modules: ['@nuxtjs/robots'] }", '@nuxtjs/robots'],
    ['web/public/robots.txt', 'User-agent: *\nDisallow: /a'],
    ['site/pages/robots.txt.ts', ''],
    ['package.json', using('next-sitemap'), 'next-sitemap'],
    ['vercel.json', '{ "rewrites": [{ "source": "/robots.txt", "destination": "/api/a" }] }', 'a rule in vercel.json'],
  ])('an owner that cannot be read is named: %s %s', async (name, content, owner = name) => {
    const { stderr } = await project({ [name]: content }).succeed(`${cli} init`)
    expect(stderr).toContain(`allows everything. It does NOT have the rules of ${owner}.`)
  })
})

describe("the framework's config", () => {
  test('an edit keeps a byte order mark and CRLF', async () => {
    const marked =
      "\ufeffimport a from 'a'«\r\nimport robots from 'robotsmith/vite'»\r\nexport default { plugins: [«robots()»] }"
    expect(await edited({ 'vite.config.js': before(marked) }, 'vite.config.js')).toBe(after(marked))
  })

  test.each([
    ['next', '14.2.0'],
    ['@sveltejs/kit', '2.5.0'],
  ])('%s %s is too old, so nothing is written', async (name, version) => {
    const site = project({
      'package.json': using(name, 'vite'),
      [`node_modules/${name}/package.json`]: JSON.stringify({ version }),
    })
    expect(await site.fail(`${cli} init --yes`)).toContain(`this project has ${version}`)
    expect([site.has('robots.config.ts'), site.has('next.config.mjs')]).toEqual([false, false])
  })

  test.each([
    ['next', 'next.config.mjs'],
    ['astro', 'astro.config.mjs'],
    ['nuxt', 'nuxt.config.ts'],
    ['vite', 'vite.config.mjs'],
  ])('%s with no config gets %s', async (name, file) => {
    expect(await edited({ 'package.json': using(name), 'index.html': '' }, file)).toContain(`robotsmith/${name}`)
  })

  test.each(['export default { ...base }', Buffer.from('// caf\xe9\nexport default {}', 'latin1')])(
    'the lines are printed where no edit is safe: %s',
    async (source) => {
      const site = project({ 'vite.config.js': source })
      expect((await site.succeed(`${cli} init --yes`)).stdout).toMatch(/was not edited.*plugins: \[robots\(\)\]/s)
      expect(site.read('vite.config.js', null)).toEqual(Buffer.from(source))
    },
  )
})

describe('cache keys', () => {
  const input = '{ "env": "ROBOTS_ENV" }'
  const workspace = { 'package.json': '{ "workspaces": ["apps/*"] }', 'apps/web/package.json': '{ "name": "web" }' }

  const turbo = { 'turbo.json': '{ "tasks": { "build": { "env": ["A"] } } }' }
  const nx = (settings) => ({ 'nx.json': JSON.stringify(settings) })
  const nxBuild = (build) => nx({ targetDefaults: { build } })
  const config = '"{projectRoot}/robots.config.ts"'
  const ownInputs = (...inputs) =>
    `{ "name": "web"«, "nx": { "targets": { "build": { "inputs": [${inputs.join(', ')}] } } }» }`

  test.each([
    [
      'apps/web/turbo.json',
      '{\n  // Mine.\n  "extends": ["//"],\n  "tasks": {\n    "build": {\n      "outputs": []«,\n      "env": ["$TURBO_EXTENDS$", "ROBOTS_ENV"], "passThroughEnv": ["$TURBO_EXTENDS$", "TF_BUILD"]»\n    }\n  }\n}\n',
      turbo,
    ],
    [
      'turbo.jsonc',
      '{ "tasks": { "build": {}, "web#build": { "env": ["A"«, "ROBOTS_ENV"»,]«, "passThroughEnv": ["TF_BUILD"]» } } }',
    ],
    ['turbo.json', '{ "tasks": { "web#build": { "env": ["ROBOTS_ENV"], "passThroughEnv": ["A"«, "TF_BUILD"»] } } }'],
    ['turbo.json', '{ "globalEnv": ["ROBOTS_*"], "globalPassThroughEnv": ["TF_*"], "tasks": { "build": {} } }'],
    ['turbo.json', turbo['turbo.json']],
    ['nx.json', '{ "targetDefaults": { "build": [{ "cache": true }] } }'],
    ['apps/web/package.json', ownInputs('"default", "^default"', input), nxBuild({ cache: true })],
    ['apps/web/package.json', ownInputs('"a"', input, config), nxBuild({ inputs: ['a'] })],
    ['apps/web/package.json', '{ "name": "web" }', nxBuild({ inputs: ['default', { env: 'ROBOTS_ENV' }] })],
    ['apps/web/project.json', `{ "targets": { "build": { "inputs": ["a"«, ${input}, ${config}»] } } }`, nx({})],
  ])('%s: %j', async (name, marked, others) => {
    expect(await edited({ ...workspace, ...others, [name]: before(marked) }, name, 'apps/web')).toBe(after(marked))
  })

  test.each([
    ['2.6.3', 'A'],
    ['2.11.0', '$TURBO_EXTENDS$'],
  ])("with Turborepo %s, the site's new turbo.json keeps the workspace's list as %s", async (version, kept) => {
    const files = { ...workspace, ...turbo, 'node_modules/turbo/package.json': JSON.stringify({ version }) }
    expect(JSON.parse(await edited(files, 'apps/web/turbo.json', 'apps/web'))).toEqual({
      extends: ['//'],
      tasks: { build: { env: [kept, 'ROBOTS_ENV'], passThroughEnv: [...(kept === 'A' ? [] : [kept]), 'TF_BUILD'] } },
    })
  })

  test.each([[nx({ plugins: ['p'] })], [nxBuild([{ filter: { projects: ['web'] }, inputs: ['b'] }])]])(
    'inputs that only Nx can work out are left to the user: %j',
    async (files) => {
      const { stdout } = await project({ ...workspace, ...files }).succeed(`cd apps/web && ${cli} init --yes --json`)
      const { changed, todo } = JSON.parse(stdout)
      expect([changed, todo]).toEqual([[], expect.arrayContaining([{ text: expect.stringContaining(input) }])])
    },
  )

  test('a lone package has its task in the only turbo.json, and is given the line for CI', async () => {
    const site = project({ 'package.json': '{}', ...turbo, '.github/workflows/ci.yml': 'on: push' })
    expect((await site.succeed(`${cli} init --yes`)).stdout).toContain('ROBOTS_ENV: ')
    expect(site.read('turbo.json')).toContain('["A", "ROBOTS_ENV"]')
  })

  test.each([
    ['other', 'other/package.json'],
    ['apps/web', 'apps/web/.git'],
  ])('%s is not part of the workspace above it', async (folder, marker) => {
    const site = project({ ...workspace, [marker]: '{}', ...turbo })
    const { changed, todo } = JSON.parse((await site.succeed(`cd ${folder} && ${cli} init --yes --json`)).stdout)
    expect([changed, JSON.stringify(todo)]).toEqual([[], expect.not.stringContaining('Turborepo')])
  })
})

describe('deployments', () => {
  const git = 'git init -qb main && git -c user.name=a -c user.email=a@a.example commit -q --allow-empty -m a'

  test('--yes writes no setting, and says what to set', async () => {
    const site = project({ 'package.json': using('express'), Dockerfile: 'FROM node', 'lighthouserc.json': '{}' })
    const { stdout } = await site.succeed(
      `${git} && git update-ref refs/remotes/origin/develop HEAD && ${cli} init --yes`,
    )
    expect(stdout).toMatch(/productionBranch.*ROBOTS_ENV=staging.*ARG ROBOTS_ENV.*Lighthouse.*express.*middleware/s)
    expect(site.read('robots.config.ts')).not.toMatch(/productionBranch|requireEnvironment/)
  })

  const todoOf = async (files, folder = '.') => {
    const { stdout } = await project(files).succeed(`git init -q && cd ${folder} && ${cli} init --yes --json`)
    return JSON.parse(stdout)
      .todo.map(({ text }) => text)
      .join('\n')
  }

  test.each([
    ['COPY . .', false],
    ['COPY . .\n# ARG ROBOTS_ENV', false],
    ['COPY --chown=node ./apps/web/ ./', false],
    ['COPY ["package.json", "*.config.ts", "./"]', false],
    ['copy package.json \\\r\n  apps/web/robots.config.ts ./', false],
    ['COPY package.json apps/web/src ./', true],
    ['COPY package*.json ./\nCOPY --from=base . .', true],
  ])('a Dockerfile in another folder with %j lacks the config: %s', async (lines, isMissing) => {
    const files = {
      'apps/web/index.html': '',
      'infra/web.Dockerfile': `FROM node\n${lines}`,
      'db/Dockerfile': 'FROM postgres',
    }
    const todo = await todoOf(files, 'apps/web')
    expect(todo).toMatch(/web\.Dockerfile, add this line.*one image runs as both/s)
    expect([todo.includes('COPY robots.config.ts'), todo.includes('db/')]).toEqual([isMissing, false])
  })

  test.each([
    ['', true],
    ["export const config = { matcher: ['/:path*'] }", true],
    ["export const config = { matcher: '/((?!api|_next).*)' }", true],
    ["export const config = { matcher: '/((?!api|_next|.*\\\\..*).*)' }", false],
    ["export const config = { matcher: ['/', '/(de|en)/:path*'] }", false],
  ])("Next's proxy with %j would catch the file: %s", async (source, isCaught) => {
    const todo = await todoOf({ 'package.json': using('next'), 'proxy.ts': source })
    expect(todo.includes('proxy.ts also runs for /robots.txt')).toBe(isCaught)
  })

  test.each([
    [
      'next',
      'app/[locale]/robots.ts',
      'export default () => process.env.URL',
      /not been imported.*a variable.*createRoute, in app\/robots.txt\/route.js/s,
    ],
    ['astro', 'src/pages/robots.txt.ts', 'export const GET = ({ request }) => request.url', /the request.*middleware/],
  ])('in %s, %s is named, with what replaces it', async (framework, name, source, note) => {
    const todo = await todoOf({ 'package.json': using(framework), [name]: source })
    expect([todo, todo]).toEqual([expect.stringContaining(`Delete ${name}`), expect.stringMatching(note)])
  })

  test.each([
    ['public/robots.txt', 'User-agent: *\r\nDisallow: /a\r\nSitemap: https://www.your-domain.com/sitemap.xml\r\n'],
    [
      'app/robots.js',
      "export default () => ({ rules: { disallow: '/a' }, sitemap: 'https://example.com/sitemap.xml' })",
    ],
  ])('a placeholder address in %s is left out', async (name, source) => {
    const site = createSite({ [name]: source })
    expect((await site.succeed(`${cli} init --yes`)).stdout).toContain("Add your sitemap's public URL")
    expect(await built(site)).toBe('User-agent: *\nDisallow: /a\n')
  })

  test.runIf(process.platform === 'linux').each([
    ['develop', ['live', 'y'], ['requireEnvironment: true', "productionBranch: 'live'"]],
    ['feature', [''], null],
  ])('on a terminal, with a branch %s, the answers %j give %j', async (branch, answers, lines) => {
    const site = project({})
    // Each answer waits for its question.
    const typed = answers.map(
      (answer, index) => `until [ $(grep -c '?' log) -gt ${index} ]; do sleep 0.1; done; echo '${answer}';`,
    )
    await site.succeed(
      `${git} && git branch ${branch} && touch log && (${typed.join(' ')}) | script -qfec '${cli} init' log`,
    )
    expect(site.read('robots.config.ts').match(/requireEnvironment: true|productionBranch: '.*'/g)).toEqual(lines)
  })
})

describe("the project's formatter", () => {
  test.each([
    [
      'import { z } from "vite";\n\nexport default { plugins: [z] };\n',
      'import robots from "robotsmith/vite";\nimport { z }',
    ],
    ["import { z } from 'vite'\nexport   default { plugins: [z] }\n", 'export   default { plugins: [z, robots()] }'],
  ])('gets our files, and a config only if that passed before: %j', async (source, result) => {
    const site = createSite({ 'biome.json': '{}', 'vite.config.js': source })
    await site.succeed(`${cli} init --yes`)
    expect(site.read('vite.config.js')).toContain(result)
    expect(site.read('robots.config.ts')).toMatch(/"robotsmith";.*\n\t\/\/ site/s)
  })

  test.each([
    [{ style: { noDefaultExport: 'error' }, performance: { noBarrelFile: 'warn' } }, true],
    [{}, false],
  ])("our files pass Biome's rules %j, with a comment where they can't obey one", async (rules, isExcused) => {
    const site = createSite({
      'biome.json': JSON.stringify({ linter: { rules } }),
      'next.config.mjs': 'export default {};\n',
      'app/page.js': '',
    })
    const ours = ['robots.config.ts', 'app/robots.txt/route.js']
    expect((await site.succeed(`${cli} init --yes`)).stdout).not.toContain('Run biome')
    await site.succeed(`npx --no biome check --error-on-warnings ${ours.join(' ')}`)
    for (const file of ours) expect(site.read(file).includes('biome-ignore')).toBe(isExcused)
    expect(site.read('next.config.mjs')).not.toContain('biome-ignore')
  })

  test.each([
    ['.prettierrc', true],
    ['other', false],
  ])('one that fails stops nothing, and with %s it is run: %s', async (name, isRun) => {
    const site = createSite({
      [name]: '{}',
      'node_modules/prettier/package.json': '{ "bin": "bin.js" }',
      'node_modules/prettier/bin.js': 'process.exit(2)',
    })
    expect((await site.succeed(`${cli} init --yes`)).stdout.includes('Run prettier on robots.config.ts')).toBe(isRun)
  })
})

test.each([
  [{ 'app/page.js': '' }, '', 'app/robots.txt/route.js'],
  [{ 'src/app/page.tsx': '', 'tsconfig.json': '{}' }, "output: 'export'", 'src/app/robots.txt/route.ts'],
  [{ 'pages/index.js': '' }, '', 'pages/api/robotsmith.js'],
  [{ 'pages/index.js': '' }, "output: 'export'", undefined],
  [{ 'app/page.page.js': '' }, "pageExtensions: ['page.js']", undefined],
])("init writes Next's route in %j, with { %s }", async (files, settings, route) => {
  const site = createSite({ ...files, 'next.config.mjs': `export default { ${settings} }\n` })
  const { changed, todo } = JSON.parse((await site.succeed(`${cli} init --yes --json`)).stdout)
  expect(changed).toEqual(route ? ['next.config.mjs', route] : ['next.config.mjs'])
  if (route) expect(site.read(route)).toMatch(/^export \{ .* \} from 'robotsmith\/next\/route'\n$/)
  else expect(todo[0].text).toContain('next build writes the route')
})
