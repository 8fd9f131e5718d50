import { expect, test, vi } from 'vitest'
import { CLOSED, PAGE, SHOP, SHOP_FILE, vite } from './support/frameworks.js'
import { configOf, UNLISTED } from './support/site.js'

test('.env files reach a config function, and their ROBOTS_ENV stands in for the mode', async () => {
  const site = vite.site('', {
    '.env': 'SITE=https://env.example\nVERCEL_ENV=development',
    '.env.qa': 'ROBOTS_ENV=staging',
    'robots.config.ts': "export default async ({ env }) => ({ site: env.SITE, sitemap: '/s.xml' })",
  })
  await site.succeed('vite build')
  expect(site.read(vite.file)).toContain('Sitemap: https://env.example/s.xml')
  await site.succeed('vite build --mode qa')
  expect(site.read(vite.file)).toMatch(CLOSED)
  site.write('.env.local', 'ROBOTS_ENV=production')
  expect(await site.fail('vite build --mode staging')).toContain('[environment-conflict]')
  site.write('.env.local', null)
  expect(await site.fail('vite build --mode live')).toContain('[environment-unclear]')
})

test('only the client build of an app gets the file', async () => {
  const site = vite.site('', { 'server.js': 'export const render = () => 1' })
  await site.succeed('vite build --outDir dist/client && vite build --ssr server.js --outDir dist/server')
  expect([site.read('dist/client/robots.txt'), site.has('dist/server/robots.txt')]).toEqual([SHOP_FILE, false])

  const library = vite.site("build: { lib: { entry: 'a.js', formats: ['es'], fileName: 'a' } }", {
    'a.js': 'export const a = 1',
    'robots.config.ts': null,
  })
  await library.succeed('vite build')
  expect([library.has('dist/a.js'), library.has(vite.file)]).toEqual([true, false])
})

test('a base path gets warnings, and the preview server answers at the root', async () => {
  const site = vite.site("base: '/shop/'")
  expect((await site.succeed('vite build')).output).toMatch(/file-under-base.*"\/shop\/basket\/"/s)
  expect(await (await site.serve(vite.start)).robots()).toBe(SHOP_FILE)
})

test('the preview server sends the indexing rules of the environment that was built', async () => {
  const environments = {
    staging: { access: 'public', disallow: '/drafts/', noindex: '/offers' },
    qa: { access: 'public', noindex: ['/$', '/offers'] },
  }
  const site = vite.site('', { 'robots.config.ts': configOf({ ...SHOP, noindex: '/thanks', environments }) })
  const tagsOf = (server) =>
    Promise.all(['/', '/thanks', '/offers'].map(async (path) => (await server.get(path)).headers['x-robots-tag']))
  await site.succeed('vite build')
  // This environment has the same file as production, so only the command can tell.
  const named = await site.serve(`${vite.start} --mode qa`)
  expect(await tagsOf(named)).toEqual(['noindex', undefined, 'noindex'])
  await named.stop('SIGTERM')

  const server = await site.serve(vite.start)
  expect(await tagsOf(server)).toEqual([undefined, 'noindex', undefined])
  await site.succeed('vite build --mode staging')
  expect(await tagsOf(server)).toEqual([undefined, undefined, 'noindex'])
  expect(await server.robots()).toContain('Disallow: /drafts/')
})

test('the preview server works with a config that is missing, ends the process or never finishes', async () => {
  const site = vite.site()
  await site.succeed('vite build')
  for (const config of [null, 'process.exit(1)', 'export default () => new Promise(() => setInterval(() => {}, 99))']) {
    site.write('robots.config.ts', config)
    const server = await site.serve(vite.start)
    expect([await server.robots(), (await server.get('/')).status]).toEqual([SHOP_FILE, 200])
    await server.stop('SIGTERM')
  }
})

test("the config may be in the package's folder, above Vite's root", async () => {
  const site = vite.site("root: 'web'", { 'web/index.html': PAGE })
  await site.succeed('vite build')
  expect(site.read('web/dist/robots.txt')).toBe(SHOP_FILE)
})

test('options give the config and the environment', async () => {
  const site = vite.site("plugins: [robots({ config: 'seo/rules.json' })]", {
    'seo/rules.json': '\uFEFF{ "disallow": "/x" }\r\n',
  })
  await site.succeed('vite build')
  expect(site.read(vite.file)).toBe('User-agent: *\nDisallow: /x\n')
  const inline = vite.site("plugins: [robots({ config: {}, environment: 'test' })]")
  await inline.succeed('vite build')
  expect(inline.read(vite.file)).toMatch(CLOSED)
})

test("another plugin's file, or a framework's route, is a second owner", async () => {
  const rival =
    "{ name: 'rival', generateBundle() { this.emitFile({ type: 'asset', fileName: 'robots.txt', source: '' }) } }"
  expect(await vite.site(`plugins: [robots(), ${rival}]`).fail('vite build')).toContain('[second-owner]')
  expect(await vite.site('', { 'src/routes/robots.txt/+server.js': '' }).fail('vite build')).toContain('[second-owner]')
})

test('a tunnel that rewrites Host still gets a closed file', async () => {
  const server = await vite.site().serve(vite.dev)
  expect(await server.robots({ 'x-forwarded-host': 'tunnel.example' })).toMatch(CLOSED)
  expect(await server.robots({ forwarded: 'for=192.0.2.1;host="tunnel.example"' })).toMatch(CLOSED)
})

test('watch mode follows the config', async () => {
  const site = vite.site()
  const done = site.run('vite build --watch')
  await vi.waitFor(() => expect(site.read(vite.file)).toBe(SHOP_FILE), { timeout: 30_000 })
  await vi.waitFor(
    () => {
      const isRebuilt = site.read(vite.file).includes('/new')
      site.write('robots.config.ts', configOf({ disallow: '/new' }))
      expect(isRebuilt).toBe(true)
    },
    { timeout: 30_000, interval: 2000 },
  )
  expect(await Promise.race([done, 'still watching'])).toBe('still watching')
})

test('perRequest writes no file, takes domains and noindex, and still refuses a second owner', async () => {
  const config = {
    ...SHOP,
    ...UNLISTED,
    noindex: '/$',
    mirrors: '*.copy.example',
    domains: { 'pr.example': 'preview', '*': 'production' },
  }
  const site = vite.site('plugins: [robots({ perRequest: true })]', { 'robots.config.ts': configOf(config) })
  expect((await site.succeed(vite.build)).output).toContain("the app's middleware")
  expect([site.has(vite.file), site.read('dist/index.html')]).toEqual([false, expect.not.stringContaining('noindex')])
  expect(await (await site.serve(vite.dev)).robots()).toBe(SHOP_FILE)
  site.write('public/robots.txt', 'User-agent: *\n')
  expect(await site.fail(vite.build)).toContain('[second-owner]')
})

test("perRequest marks the files that a framework serves ahead of the app's middleware", async () => {
  const site = vite.site("plugins: [robots({ perRequest: true })], build: { rollupOptions: { input: 'app.js' } }", {
    'robots.config.ts': configOf({ ...SHOP, sitemap: '/sitemap.xml', noindex: ['/thanks', '/account', '/*.pdf$'] }),
    'app.js': 'console.log(1)',
    'public/thanks.html': PAGE,
  })
  expect((await site.succeed(vite.build)).output).not.toContain('warning')
  expect([site.has(vite.file), site.read('dist/thanks.html')]).toEqual([false, expect.stringContaining('noindex')])
  site.write('public/prices.pdf', '%PDF-1.7')
  expect(await site.fail(vite.build)).toContain('[noindex-undelivered]')
})

test.each(['external', 'noExternal'])(
  "with perRequest, a server knows its build's environment: ssr.%s",
  async (key) => {
    const site = vite.site(`plugins: [robots({ perRequest: true })], ssr: { ${key}: ['robotsmith'] }`, {
      'app.js': `import { createHandler } from 'robotsmith'
      const robots = createHandler({})
      export const text = async () => (await robots(new Request('http://shop.example/robots.txt'))).text()`,
      // Not in the bundle, and its middleware is made before the build is imported.
      'server.js': `import { createServer } from 'node:http'
      import { createNodeMiddleware } from 'robotsmith/node'
      const robots = createNodeMiddleware({})
      const { text } = await import('./dist/app.js')
      createServer((request, response) => robots(request, response, async () => response.end(await text())))
        .listen(process.env.PORT, '127.0.0.1')`,
    })
    const areClosed = async (env) => {
      const server = await site.serve('node server.js', env)
      return [await server.robots(), (await server.get('/')).text].map((text) => text.includes('Disallow: /\n'))
    }
    await site.succeed('vite build --ssr app.js', { NETLIFY: 'true', CONTEXT: 'deploy-preview' })
    expect(await areClosed()).toEqual([true, true])
    expect(await areClosed({ ROBOTS_ENV: 'production' })).toEqual([false, false])
    await site.succeed('vite build --ssr app.js')
    expect(await areClosed()).toEqual([false, false])
    expect(await areClosed({ ROBOTS_ENV: 'staging' })).toEqual([true, true])
  },
)

test("a .env file that the Vite config copies into process.env is not the platform's word", async () => {
  const site = vite.site('', {
    '.env': 'VERCEL=1\nKIND=preview\nVERCEL_ENV=$KIND\nROBOTS_ENV=production',
    'vite.config.js': `import robots from 'robotsmith/vite'
      import { loadEnv } from 'vite'
      Object.assign(process.env, loadEnv('production', '.', ''))
      if (process.env.IS_COPY) process.env.ROBOTS_ENV = 'staging'
      export default { plugins: [robots()] }`,
  })
  await site.succeed(vite.build, { CI: 'true' })
  expect(site.read(vite.file)).toBe(SHOP_FILE)
  await site.succeed(vite.build, { IS_COPY: '1' })
  expect(site.read(vite.file)).toMatch(CLOSED)
})

test("Vitest borrows the site's Vite config, and needs no config of ours", async () => {
  const site = vite.site('', {
    'robots.config.ts': null,
    'a.test.js': "test('a', () => expect(process.env.PLUGINS).not.toContain('robotsmith'))",
    'vite.config.js': `import robots from 'robotsmith/vite'
      const list = { name: 'list', configResolved: ({ plugins }) => void (process.env.PLUGINS = plugins.map(({ name }) => name)) }
      export default { plugins: [robots(), list], test: { globals: true } }`,
  })
  expect((await site.succeed('vitest run')).output).not.toContain('robots')
})

test("Storybook's build is not the site, but a build with its addons' plugins is", async () => {
  const buildWith = (name) => `await (await import('vite')).build({ plugins: [[{ name: '${name}' }]] })`
  const site = vite.site('', {
    'storybook.js': buildWith('storybook:code-generator-plugin'),
    'site.js': buildWith('storybook:react-docgen-plugin'),
  })
  await site.succeed('node storybook.js')
  expect(site.has(vite.file)).toBe(false)
  await site.succeed('node site.js')
  expect(site.read(vite.file)).toBe(SHOP_FILE)
})

test.each([
  ['@sveltejs/kit', '2.20.8', "plugins: [robots(), { name: 'vite-plugin-sveltekit-setup' }]", '2.21.0'],
  [
    '@sveltejs/kit',
    '9.0.0',
    "plugins: [robots(), { name: 'vite-plugin-sveltekit-setup', api: { options: {} } }]",
    '2.21.0',
  ],
  ['@react-router/dev', '9.0.0', "plugins: [robots(), { name: 'react-router' }]", '7.0.0'],
  ['vitepress', '0.22.4', 'vitepress: { root: process.cwd() }', '1.0.0'],
  ['vite-ssg', '0.22.2', '', '0.23.5'],
])("%s %s, which we can't read, is not taken for plain Vite", async (name, version, settings, lowest) => {
  const site = vite.site(settings, {
    'package.json': JSON.stringify({ type: 'module', devDependencies: { [name]: version } }),
    [`node_modules/${name}/package.json`]: JSON.stringify({ version, exports: {} }),
  })
  expect(await site.fail(vite.build)).toMatch(new RegExp(`${lowest} or later.*\\[wrong-adapter\\]`))
})
