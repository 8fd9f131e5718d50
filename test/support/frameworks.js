import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { configOf, createSite, repository } from './site.js'

export const SHOP = { site: 'https://shop.example', disallow: '/basket/', block: 'GPTBot' }
export const SHOP_FILE = 'User-agent: *\nDisallow: /basket/\n\nUser-agent: GPTBot\nDisallow: /\n'
export const CLOSED = /^User-agent: \*\n(User-agent: .*\n)+Disallow: \/\nDisallow: \/\*\n$(?!\n)/m
export const PAGE = '<!doctype html><html><head><title>Shop</title></head><body>Shop</body></html>'
export const STACK_FRAME = /^\s+at .*:\d+/m

/** Each takes source text for the framework's own config, and files to add or, with null, leave out. */
export const vite = {
  site: (settings = '', files = {}, where = undefined) =>
    createSite(
      {
        'robots.config.ts': configOf(SHOP),
        'index.html': PAGE,
        'vite.config.js': `import robots from 'robotsmith/vite'
          export default { plugins: [robots()], server: { allowedHosts: true }, ${settings} }`,
        ...files,
      },
      where,
    ),
  build: 'vite build',
  dev: 'vite --host 127.0.0.1 --port $PORT',
  start: 'vite preview --host 127.0.0.1 --port $PORT',
  file: 'dist/robots.txt',
}

export const astro = {
  site: (settings = '', files = {}, where = undefined) =>
    createSite(
      {
        'robots.config.ts': configOf(SHOP),
        'src/pages/index.astro': PAGE,
        'astro.config.mjs': `import node from '@astrojs/node'
          import sitemap from '@astrojs/sitemap'
          import robots from 'robotsmith/astro'
          export default { integrations: [robots()], server: { allowedHosts: true }, ${settings} }`,
        ...files,
      },
      where,
    ),
  build: 'astro build',
  dev: 'astro dev --host 127.0.0.1 --port $PORT',
  start: 'astro preview --host 127.0.0.1 --port $PORT',
  file: 'dist/robots.txt',
  serverSettings: "output: 'server', adapter: node({ mode: 'standalone' })",
  server: 'HOST=127.0.0.1 node dist/server/entry.mjs',
}

const quietNext = (more = '') => `agentRules: false, experimental: { agentUpgrade: false, cpus: 1, ${more} }`

/** Without minifying, source maps and the cache, which take a third of a small build. */
export const NEXT_QUICK = quietNext(
  'turbopackMinify: false, turbopackSourceMaps: false, turbopackFileSystemCacheForBuild: false',
)
export const WEBPACK_QUICK =
  'webpack: (config) => ({ ...config, cache: false, optimization: { ...config.optimization, minimize: false } })'

const nextWith = (sharedSettings) => ({
  site: (settings = '', files = {}, where = undefined) =>
    createSite(
      {
        'robots.config.ts': configOf(SHOP),
        'app/layout.js': 'export default ({ children }) => <html><body>{children}</body></html>',
        'app/page.js': 'export default () => <p>Shop</p>',
        'next.config.mjs': `import { withRobots } from 'robotsmith/next'
          export default withRobots({ ${sharedSettings}, ${settings} })`,
        ...files,
      },
      where,
    ),
  build: 'next build',
  dev: 'next dev -H 127.0.0.1',
  start: 'next start -H 127.0.0.1',
  route: `import { createRoute } from 'robotsmith/next/route'
    import config from '../../robots.config'
    export const GET = createRoute(config)\n`,
})

export const next = nextWith(NEXT_QUICK)
/** Next as it builds by default, for the table of adapters and the compatibility tests. */
export const stockNext = nextWith(quietNext())

/** The code block of a docs page that starts with a file's name, as that file. */
export function recipe(page, name) {
  const text = readFileSync(join(repository, 'docs', page), 'utf8')
  return { [name]: text.split(`// ${name}\n`)[1].split('```')[0] }
}

/** The files that give `next.site` the Pages Router alone, with one page for every path. */
export const PAGES_ONLY = {
  'app/layout.js': null,
  'app/page.js': null,
  'pages/[[...all]].js': 'export default () => <p>Shop</p>',
}
