// One table of behaviour, run against every framework.
import { describe, expect, test, vi } from 'vitest'
import { astro, CLOSED, next, SHOP_FILE, STACK_FRAME, vite } from './support/frameworks.js'
import { configOf } from './support/site.js'

describe.each(Object.entries({ vite, astro, next }))('%s', (_, framework) => {
  test('serves production, survives a failed build, and closes a preview', async () => {
    const site = framework.site()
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
    expect(await framework.site('', { 'robots.config.ts': null }).fail(framework.build)).toContain('robotsmith init')
    expect(await framework.site('', { 'public/robots.txt': '' }).fail(framework.build)).toContain(
      'robotsmith import public/robots.txt',
    )
    expect(await framework.site().fail(framework.build, { CF_PAGES: '1', CF_PAGES_BRANCH: 'live' })).toContain(
      'productionBranch',
    )
  })

  test('stops for an option that it does not have', async () => {
    const site = framework.site()
    const name = ['vite.config.js', 'astro.config.mjs', 'next.config.mjs'].find(site.has)
    site.write(
      name,
      site
        .read(name)
        .replace(/robots\(\)|\}\)$/, (end) =>
          end === '})' ? "}, { enviroment: 'test' })" : "robots({ enviroment: 'test' })",
        ),
    )
    expect(await site.fail(framework.build)).toContain('Did you mean "environment"?')
  })

  test('the dev server follows edits, and is closed to tunnels', async () => {
    const site = framework.site('', {
      'robots.config.ts': "import { paths } from './paths.js'\nexport default { disallow: await paths }",
      'paths.js': "export const paths = ['/one']",
    })
    const server = await site.serve(framework.dev, { VERCEL_ENV: 'development' })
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
    const site = framework.site(framework === next ? "basePath: '/basket'" : "base: '/basket/'")
    const server = await site.serve(framework.dev)
    expect([await server.robots(), (await server.get('/basket/robots.txt')).text]).toEqual([SHOP_FILE, SHOP_FILE])
  })
})
