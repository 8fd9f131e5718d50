// One table of behaviour, run against every framework.
import { describe, expect, inject, test, vi } from 'vitest'
import { nuxt } from './compat/nuxt.js'
import { astro, CLOSED, SHOP_FILE, STACK_FRAME, stockNext, vite } from './support/frameworks.js'
import { configOf } from './support/site.js'

// Nuxt needs Node 24 and an install of its own, so `npm run test:compat` runs its row, and `npm test` the others.
const FRAMEWORKS = inject('tarball') ? { nuxt } : { vite, astro, next: stockNext }

/** The file that holds the adapter's options, the text to replace in it, and its replacement. */
const MISSPELT = {
  vite: ['vite.config.js', 'robots()', "robots({ enviroment: 'test' })"],
  astro: ['astro.config.mjs', 'robots()', "robots({ enviroment: 'test' })"],
  next: ['next.config.mjs', /\}\)$/, "}, { enviroment: 'test' })"],
  nuxt: ['nuxt.config.ts', 'modules:', "robotsmith: { enviroment: 'test' }, modules:"],
}

const BASE = {
  vite: "base: '/basket/'",
  astro: "base: '/basket/'",
  next: "basePath: '/basket'",
  nuxt: "app: { baseURL: '/basket/' }",
}

describe.each(Object.entries(FRAMEWORKS))('%s', (frameworkName, framework) => {
  async function serveDev(site, env) {
    const server = await site.serve(framework.dev, env)
    await framework.devReady?.(server)
    return server
  }

  test('serves production, survives a failed build, and closes a preview', async () => {
    const site = await framework.site()
    const { output } = await site.succeed(framework.build)
    expect(output.match(/robots\.txt for production \(.+\) → /g)).toHaveLength(1)
    expect(site.has('public')).toBe(false)
    const { status, headers, text } = await site.ask(framework.start, '/robots.txt')
    expect([status, text]).toEqual([200, SHOP_FILE])
    expect(headers['content-type']).toMatch(/^text\/plain/)
    expect(headers['cache-control'] ?? '').not.toMatch(/immutable/)

    const config = site.read('robots.config.ts')
    site.write('robots.config.ts', configOf({ disallow: ['/#/admin', 'cart'] }))
    const failure = await site.fail(framework.build)
    expect(failure).toMatch(/robots\.config\.ts: disallow\[0\].*\[path-fragment\].*disallow\[1\].*\[path-relative\]/s)
    expect(failure).not.toMatch(STACK_FRAME)
    expect((await site.ask(framework.start, '/robots.txt')).text).toBe(SHOP_FILE)

    site.write('robots.config.ts', config)
    await site.succeed(framework.build, { VERCEL_ENV: 'preview' })
    expect((await site.ask(framework.start, '/robots.txt')).text).toMatch(CLOSED)
  })

  test('stops for a missing config, a second owner or unclear evidence', async () => {
    const failureWith = async (files, env) => (await framework.site('', files)).fail(framework.build, env)
    expect(await failureWith({ 'robots.config.ts': null })).toContain('robotsmith init')
    expect(await failureWith({ 'public/robots.txt': '' })).toContain('robotsmith import public/robots.txt')
    expect(await failureWith({}, { CF_PAGES: '1', CF_PAGES_BRANCH: 'live' })).toContain('productionBranch')
  })

  test('stops for an option that it does not have', async () => {
    const site = await framework.site()
    const [name, before, after] = MISSPELT[frameworkName]
    site.write(name, site.read(name).replace(before, after))
    expect(await site.fail(framework.build)).toContain('Did you mean "environment"?')
  })

  test('the dev server follows edits, and is closed to tunnels', async () => {
    const site = await framework.site('', {
      'robots.config.ts': "import { paths } from './paths.js'\nexport default { disallow: await paths }",
      'paths.js': "export const paths = ['/one']",
    })
    const server = await serveDev(site, { VERCEL_ENV: 'development' })
    expect(await server.robots()).toBe('User-agent: *\nDisallow: /one\n')
    expect((await server.get('/robots.txt?env=Staging')).text).toMatch(CLOSED)
    expect(await server.get('/robots.txt?env=stagng')).toMatchObject({
      status: 400,
      text: expect.stringMatching(/Did you mean "staging"/),
    })
    expect(await server.robots({ host: 'tunnel.example' })).toMatch(CLOSED)

    site.write('paths.js', "export const paths = ['/two']")
    expect(await server.robots()).toBe('User-agent: *\nDisallow: /two\n')
    for (const broken of ["export const paths = ['two']", 'export {{', 'process.exit(1)']) {
      site.write('paths.js', broken)
      expect(await server.robots()).toBe('User-agent: *\nDisallow: /two\n')
    }
    await vi.waitFor(() => expect(server.log()).toMatch(/path-relative.*config-failed/s))
  })

  test('the dev server answers at the root and under a base', async () => {
    const site = await framework.site(BASE[frameworkName])
    const server = await serveDev(site)
    expect([await server.robots(), (await server.get('/basket/robots.txt')).text]).toEqual([SHOP_FILE, SHOP_FILE])
  })
})
