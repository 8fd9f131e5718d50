// The output is what was logged, whatever else is in the build, and our writes lose nothing.
import { chmodSync, mkdirSync, readdirSync, readFileSync, statSync, symlinkSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { brotliCompressSync, brotliDecompressSync, gunzipSync, gzipSync } from 'node:zlib'
import { describe, expect, test } from 'vitest'
import { BUILDS, siteFor } from './support/bundlers.js'
import { astro, CLOSED, PAGE, SHOP, SHOP_FILE, vite } from './support/frameworks.js'
import { cli, configOf, createSite, repository, UNLISTED } from './support/site.js'

const STAGING = { ROBOTS_ENV: 'staging' }
const TAG = '<meta name="Robots" content="noindex" data-robotsmith>'
const writing = (name, text) => `process.getBuiltinModule('fs').writeFileSync('dist/${name}', ${JSON.stringify(text)})`
const RIVAL = writing('robots.txt', 'User-agent: *\nAllow: /\n')
const afterVite = (code) => `await (await import('vite')).build()\n${code}`

test.each([
  [
    'a Vite plugin',
    () => vite.site(`plugins: [robots(), { name: 'vite-plugin-sitemap', closeBundle() { ${RIVAL} } }]`),
    vite.build,
    'vite-plugin-sitemap also',
  ],
  [
    'an Astro integration',
    () => astro.site(`integrations: [robots(), { name: 'x', hooks: { 'astro:build:done'() { ${RIVAL} } } }]`),
    astro.build,
    'Another plugin',
  ],
])('%s that writes the file fails the build, and ours is put back', async (_, make, command, named) => {
  const site = make()
  expect(await site.fail(command, STAGING)).toMatch(new RegExp(`${named}.*\\[second-owner\\]`))
  expect(site.read('dist/robots.txt')).toMatch(CLOSED)
})

describe('what happens to the folder after the build is only read', () => {
  test.each([
    [
      'Vite',
      () =>
        vite.site('', {
          'build.js': afterVite(RIVAL),
          'package.json': '{ "type": "module", "devDependencies": { "vite-ssg-sitemap": "1" } }',
        }),
      'vite-ssg-sitemap also',
    ],
    ...Object.entries(BUILDS).map(([name, script]) => [
      name,
      () => siteFor(name, `${script}\nprocess.once('beforeExit', () => ${RIVAL})`),
      'Another plugin',
    ]),
  ])('a step after %s that replaces robots.txt fails the process', async (_, make, named) => {
    const site = make()
    expect(await site.fail('node build.js', STAGING)).toMatch(new RegExp(`${named}.*\\[second-owner\\]`))
    expect(site.read('dist/robots.txt')).toBe('User-agent: *\nAllow: /\n')
  })

  const command = (more = '') =>
    `process.getBuiltinModule('child_process').execSync(${JSON.stringify(`${cli} build --out dist/ ${more}`)})`
  const siteThen = (config, ...steps) =>
    vite.site("appType: 'mpa'", { 'robots.config.ts': configOf(config), 'all.js': afterVite(steps.join('\n')) })

  test.each([
    ['added without its tag', '/thanks', 'thanks.html', PAGE],
    ['rewritten without its tag', '/$', 'index.html', PAGE],
    ["copied with another page's tag", '/$', 'about.html', PAGE.replace('<head>', `<head>${TAG}`)],
  ])('a page that is %s fails the process, unless the command follows', async (_, noindex, name, page) => {
    const site = siteThen({ ...UNLISTED, noindex }, writing(name, page))
    expect(await site.fail('node all.js')).toMatch(new RegExp(`${name}.*robotsmith build --out dist/`, 's'))
    expect(site.read(`dist/${name}`)).toBe(page)
    await siteThen({ ...UNLISTED, noindex }, writing(name, page), command()).succeed('node all.js')
  })

  test('a late page that needs no tag is no fault, nor is one whose tag a minifier has rewritten', async () => {
    const minified = PAGE.replace('</head>', '<meta content=noindex data-robotsmith="" name=robots></head>')
    const site = siteThen({ ...UNLISTED, noindex: '/$' }, writing('about.html', PAGE), writing('index.html', minified))
    await site.succeed('node all.js')
    expect(site.read('dist/index.html')).toBe(minified)
  })

  test('a late file fails the process only if _headers lacks its rule', async () => {
    const CLOUDFLARE = { CF_PAGES: '1', CF_PAGES_BRANCH: 'main' }
    const site = siteThen({ noindex: '/*.pdf$' }, writing('b.pdf', ''))
    expect(await site.fail('node all.js', CLOUDFLARE)).toMatch(/b\.pdf.*noindex-undelivered/)
    site.write('public/a.pdf', '')
    await site.succeed('node all.js', CLOUDFLARE)
  })

  test("a later build of ours is no fault, even where only the pages' tags differ", async () => {
    const closed = siteThen({ ...UNLISTED, noindex: '/$' }, command('--env staging'))
    await closed.succeed('node all.js')
    expect(closed.read('dist/robots.txt')).toMatch(CLOSED)
    const opened = siteThen({ environments: { qa: { access: 'public', noindex: '/$' } } }, command('--env production'))
    opened.write('vite.config.js', opened.read('vite.config.js').replace('robots()', "robots({ environment: 'qa' })"))
    expect((await opened.succeed('node all.js')).output).toContain('1 page by tag')
    expect(opened.read('dist/index.html')).not.toContain(TAG)
  })
})

test('our own earlier output is no second owner, and a hand-written file is', async () => {
  const site = siteFor('esbuild', BUILDS.esbuild.replace('dist/', 'public/'))
  await site.succeed('node build.js', STAGING)
  site.write('robots.config.ts', configOf({ ...SHOP, environments: { staging: { comment: 'New' } } }))
  await site.succeed('node build.js')
  expect(site.read('public/robots.txt')).toBe(SHOP_FILE)
  site.write('public/robots.txt', 'mine')
  expect(await site.fail('node build.js')).toContain('[second-owner]')
  expect(site.read('public/robots.txt')).toBe('mine')
})

test.each(
  Object.entries({
    ...BUILDS,
    vite: "await (await import('vite')).build({ plugins, build: { emptyOutDir: false, rolldownOptions: { input: 'main.js' } } })",
  }),
)("%s never replaces the user's file in the output", async (name, script) => {
  const site = siteFor(name, script)
  site.write('dist/robots.txt', 'User-agent: *\nDisallow: /mine\n')
  expect(await site.fail('node build.js')).toContain('[second-owner]')
  expect(site.read('dist/robots.txt')).toContain('/mine')
})

test("an error fails Vite's build() itself, before any line says that all is well", async () => {
  const site = vite.site('', {
    'robots.config.ts': configOf({ noindex: '/*.pdf$' }),
    'public/a.pdf': '',
    'all.js': afterVite("console.log('deployed')"),
  })
  expect(await site.fail('node all.js')).not.toMatch(/deployed|robots\.txt for production/)
})

test("a folder that Vite doesn't empty loses an earlier build's marks", async () => {
  const site = vite.site("root: 'web', build: { outDir: '../web-dist' }", {
    'web/index.html': PAGE,
    'web-dist/old.html': PAGE.replace('<head>', `<head>${TAG}`),
  })
  await site.succeed(vite.build)
  expect(site.read('web-dist/old.html')).toBe(PAGE)
})

test("an earlier build's mark is found however far down a page it is, and in UTF-16", async () => {
  const long = `<!doctype html><!--${'x'.repeat(300_000)}--><head></head>`
  const site = createSite({
    'robots.config.ts': configOf({}),
    'dist/long.html': long.replace('</head>', `${TAG}</head>`),
  })
  writeFileSync(join(site.root, 'dist/wide.html'), `\ufeff<html><head>${TAG}</head>`, 'utf16le')
  await site.succeed(`${cli} build --out dist/`)
  expect(site.read('dist/long.html')).toBe(long)
  expect(readFileSync(join(site.root, 'dist/wide.html'), 'utf16le')).toBe('\ufeff<html><head></head>')
})

test("in dev, our paths come before another plugin's fallback", async () => {
  const fallback =
    "{ name: 'all', enforce: 'pre', configureServer: (server) => void server.middlewares.use((_, response) => response.end('app')) }"
  expect(await (await vite.site(`plugins: [${fallback}, robots()]`).serve(vite.dev)).robots()).toBe(SHOP_FILE)
})

describe('build --out DIR/', () => {
  const build = `${cli} build --out site/`
  const siteWith = (config, files) =>
    createSite({
      'robots.config.json': JSON.stringify({ ...UNLISTED, ...config }),
      ...Object.fromEntries(
        Object.entries({ 'index.html': PAGE, ...files }).map(([name, content]) => [`site/${name}`, content]),
      ),
    })

  test('a later build takes out what an earlier one added, and only that', async () => {
    const own = PAGE.replace('<head>', '<head><meta name="robots" content="noindex">')
    const headers = Buffer.from('# caf\xe9\r\n/*\r\n  X-Frame-Options: DENY\r\n\r\n\r\n', 'latin1')
    const site = siteWith({ environments: { staging: { access: 'noindex' } } }, { 'own.html': own, _headers: headers })
    for (const _ of [1, 2]) await site.succeed(build, STAGING)
    expect([
      site.read('site/index.html').split(TAG).length,
      site.read('site/_headers').split('noindex').length,
    ]).toEqual([2, 2])
    await site.succeed(build)
    expect([site.read('site/index.html'), site.read('site/own.html'), site.read('site/_headers', null)]).toEqual([
      PAGE,
      own,
      headers,
    ])
    expect(readdirSync(join(site.root, 'site')).sort()).toEqual(['_headers', 'index.html', 'own.html', 'robots.txt'])
  })

  test('a _headers that only an earlier build needed is removed, with no warning', async () => {
    const site = siteWith({ environments: { staging: { access: 'noindex' } } }, { 'a.pdf': '' })
    await site.succeed(build, { ...STAGING, NETLIFY: 'true', CONTEXT: 'branch-deploy' })
    expect(site.read('site/_headers')).toContain('noindex')
    await site.succeed(`${build} --strict`)
    expect(readdirSync(join(site.root, 'site')).sort()).toEqual(['a.pdf', 'index.html', 'robots.txt'])
  })

  test('our file is known by its last line, with other line ends too, and not once someone has edited it', async () => {
    const first = siteWith({ disallow: '/old' })
    await first.succeed(build)
    const ours = first.read('site/robots.txt', null).toString()
    expect(ours).toMatch(/^User-agent: \*\nDisallow: \/old\n\n# Generated by robotsmith \(\w{8}\)\n$/)
    await siteWith({}, { 'robots.txt': ours.replaceAll('\n', '\r\n') }).succeed(build)
    expect(await siteWith({}, { 'robots.txt': ours.replace('/old', '/mine') }).fail(build)).toContain('[second-owner]')
  })

  test('a page is any file that is HTML, and keeps its mode', async () => {
    const site = siteWith({ noindex: true }, { about: PAGE, 'v1.2': PAGE, CNAME: 'a.example', 'view.js': PAGE })
    chmodSync(join(site.root, 'site/about'), 0o664)
    await site.succeed(`umask 077; ${build}`)
    expect(['about', 'v1.2', 'CNAME', 'view.js'].map((name) => site.read(`site/${name}`).includes(TAG))).toEqual([
      true,
      true,
      false,
      false,
    ])
    expect(statSync(join(site.root, 'site/about')).mode & 0o777).toBe(0o664)
  })

  test('under a noindex of everything, text for people is a document and text for programs is not', async () => {
    await siteWith(
      { noindex: true },
      { 'ads.txt': '', 'llms.txt': '', 'a.js.LICENSE.txt': '', 'sitemap.xml': '' },
    ).succeed(build)
    expect(await siteWith({ noindex: true }, { 'prices.csv': '' }).fail(build)).toMatch(
      /prices\.csv.*noindex-undelivered/,
    )
  })

  test("a mark that can't be taken out is an error", async () => {
    const site = siteWith({}, { '../shared/a.html': TAG + PAGE })
    symlinkSync('../shared', join(site.root, 'site/linked'))
    expect(await site.fail(build)).toMatch(/linked\/a\.html.*taken out.*\[output-failed\]/)
  })

  test.runIf(process.platform === 'linux')("a name that isn't UTF-8 matters only where it needs a tag", async () => {
    const site = siteWith({ environments: { staging: { access: 'noindex' } } })
    const pathTo = (name) => Buffer.from(join(site.root, 'site', name), 'latin1')
    writeFileSync(pathTo('caf\xe9.html'), PAGE)
    mkdirSync(pathTo('\xe9t\xe9'))
    await site.succeed(build)
    expect((await site.fail(build, STAGING)).match(/isn't UTF-8/g)).toHaveLength(2)
  })

  test("a page's own noindex fails expect.indexable, and is a warning on the home page", async () => {
    const own = PAGE.replace('</head>', '<META NAME=googlebot CONTENT=none></head>')
    expect(await siteWith({ expect: { indexable: '/a' } }, { 'a.html': own }).fail(build)).toContain('[expect-failed]')
    expect((await siteWith({ lint: {} }, { 'index.html': own }).succeed(build)).output).toContain('[search-noindexed]')
  })

  test('a fragment needs a header, unless the rule is for the whole site', async () => {
    const site = siteWith({ noindex: '/parts/' }, { 'parts/menu.html': '<nav></nav>' })
    expect(await site.fail(build)).toMatch(/menu\.html.*noindex-undelivered/)
    site.write('site/_headers', '')
    await site.succeed(build)
    expect([site.read('site/parts/menu.html'), site.read('site/_headers')]).toEqual([
      '<nav></nav>',
      expect.stringContaining('/parts/*\n  X-Robots-Tag: noindex'),
    ])
    site.write('robots.config.json', JSON.stringify({ ...UNLISTED, noindex: true }))
    await site.succeed(build)
    expect(site.read('site/parts/menu.html')).toContain(TAG)
  })

  test("a rule for images is a warning or a header, which keeps Cloudflare's noindex of deployments", async () => {
    const site = siteWith({ indexing: { paths: '/art/', noimageai: true } }, { 'art/a.png': '' })
    expect((await site.succeed(build)).output).toMatch(/a\.png.*noindex-undelivered/)
    await site.succeed(build, { CF_PAGES: '1', CF_PAGES_BRANCH: 'main' })
    expect(site.read('site/_headers').match(/^[/h].*\n.*/gm)).toEqual([
      'https://:version.:project.pages.dev/*\n  X-Robots-Tag: noindex',
      '/art/*\n  X-Robots-Tag: noimageai',
    ])
  })

  test("with webServer, an app's page has the script too", async () => {
    const site = siteWith({ noindex: '/admin/', webServer: { type: 'nginx' } }, { '200.html': PAGE })
    expect((await site.succeed(build)).output).toContain('1 route by nginx, 1 route by script')
    expect(site.read('site/200.html')).toContain('<script src="/robotsmith-')
  })

  test("the page for Angular's client-rendered routes has the script, and a prerendered page its tag", async () => {
    const site = siteWith({ noindex: ['/admin/', '/thanks$'] }, { 'index.csr.html': PAGE, 'thanks/index.html': PAGE })
    await site.succeed(build)
    expect(site.read('site/index.csr.html')).toContain('<script src="/robotsmith-')
    expect(site.read('site/thanks/index.html')).toContain(TAG)
  })

  test('packed copies are marked, with or without their original', async () => {
    const site = siteWith(
      { noindex: true },
      { 'index.html.gz': gzipSync(PAGE), 'only.html.br': brotliCompressSync(PAGE), 'robots.txt.gz': gzipSync('old') },
    )
    await site.succeed(build)
    expect(gunzipSync(site.read('site/index.html.gz', null)).toString()).toBe(site.read('site/index.html'))
    expect(brotliDecompressSync(site.read('site/only.html.br', null)).toString()).toContain(TAG)
    expect(gunzipSync(site.read('site/robots.txt.gz', null))).toEqual(site.read('site/robots.txt', null))
  })

  test('a linked page is marked by itself, and one in a linked folder is reported', async () => {
    const site = siteWith({ noindex: ['/thanks', '/done'] }, { 'done.html': PAGE, '../shared/a.html': PAGE })
    symlinkSync('index.html', join(site.root, 'site/thanks.html'))
    symlinkSync('done.html', join(site.root, 'site/open.html'))
    await site.succeed(build)
    expect(['thanks', 'index', 'done', 'open'].map((name) => site.read(`site/${name}.html`).includes(TAG))).toEqual([
      true,
      false,
      true,
      false,
    ])
    symlinkSync('../shared', join(site.root, 'site/thanks'))
    expect(await site.fail(build)).toMatch(/linked folder.*\[noindex-undelivered\]/)
    expect(site.read('shared/a.html')).toBe(PAGE)
  })

  test("a file's name adds no line and no wildcard to _headers", async () => {
    const site = siteWith({ noindex: '/*/*.pdf' }, { _headers: '', 'a/b\n  X-Evil: 1.pdf': '' })
    expect(await site.fail(build)).toContain('Rename the file')
    site.write('site/a/b\n  X-Evil: 1.pdf', null)
    site.write('site/a/b\nc.pdf', '')
    await site.succeed(build)
    expect(site.read('site/_headers').split('\n')[0]).toBe('/a/b%0Ac.pdf')
  })

  test("the site's own path is the base", async () => {
    const site = siteWith({ site: 'https://a.example/docs/', noindex: '/docs/$' })
    expect((await site.succeed(build)).output).toContain('[file-under-base]')
    expect(site.read('site/index.html')).toContain(TAG)
  })

  test("nothing of the user's is replaced", async () => {
    const site = siteWith({}, { 'robots.txt': 'mine', 'llms.txt': '# Shop\nSee /docs' })
    expect(await site.fail(build)).toContain('[second-owner]')
    symlinkSync('robots.config.json', join(site.root, 'link.txt'))
    for (const out of ['robots.config.json', 'link.txt', 'missing/', 'site/index.html', 'site/llms.txt'])
      expect((await site.run(`${cli} build --out ${out}`)).status).toBe(2)
    expect([site.read('site/robots.txt'), site.read('robots.config.json')]).toEqual(['mine', JSON.stringify(UNLISTED)])
  })

  test('a write that is killed leaves nothing in the folder', async () => {
    const site = siteWith({ noindex: true })
    site.write(
      'kill.cjs',
      "require('fs').renameSync = () => process.kill(process.pid, 'SIGKILL')\nrequire('module').syncBuiltinESMExports()",
    )
    await site.fail(build, { NODE_OPTIONS: '--require ./kill.cjs' })
    expect(readdirSync(join(site.root, 'site'))).toEqual(['index.html'])
  })
})

test('the runtime is under 9 KB gzipped', async () => {
  const site = createSite({
    'server.js': `export { fileHandler, fromPolicy, pageMarker } from ${JSON.stringify(join(repository, 'dist/internal-runtime.js'))}`,
  })
  const { stdout } = await site.succeed('esbuild server.js --bundle --minify --format=esm --platform=browser')
  expect(gzipSync(stdout).length).toBeLessThan(9000)
})
