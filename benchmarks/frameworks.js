// Cold builds of the frameworks that most sites use. The sites are inside the repository, and so see its packages.
import { execFileSync } from 'node:child_process'
import { existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { ms, processMedians, record } from './measure.js'
import { rulesOf } from './workloads.js'

const repository = fileURLToPath(new URL('..', import.meta.url))
const PAGES = 300
const SITE = 'https://shop.example'
const ENV = { PATH: process.env.PATH, NEXT_TELEMETRY_DISABLED: '1', ASTRO_TELEMETRY_DISABLED: '1' }

const rules = rulesOf(20)
const config = `import { defineConfig } from 'robotsmith'
export default defineConfig(${JSON.stringify({ site: SITE, ...rules, noindex: '/thanks$' })})`
const ids = `Array.from({ length: ${PAGES} }, (_, n) => String(n))`
const paragraphs = 'Array.from({ length: 100 }, (_, n) => <p key={n}>A blue mug, fired twice and packed by hand.</p>)'

const nextConfig = '{ agentRules: false, experimental: { agentUpgrade: false } }'
const NEXT = {
  name: 'a Next build, against app/robots.ts',
  command: 'next/dist/bin/next',
  caches: ['.next'],
  result: '.next/server/app/robots.txt',
  rounds: 15,
  target: { most: 1.1, aim: 1.06 },
  shared: {
    'app/layout.js': 'export default ({ children }) => <html><body>{children}</body></html>',
    'app/page.js': 'export default () => <p>Shop</p>',
    'app/mugs/[id]/page.js': `export const generateStaticParams = () => ${ids}.map((id) => ({ id }))
      export default () => <main>{${paragraphs}}</main>`,
    'app/sitemap.js': `export default () => ${ids}.map((id) => ({ url: '${SITE}/mugs/' + id }))`,
  },
  ours: {
    'robots.config.ts': config,
    'next.config.mjs': `import { withRobots } from 'robotsmith/next'\nexport default withRobots(${nextConfig})`,
  },
  theirs: {
    'app/robots.js': `export default () => (${JSON.stringify({ rules: { userAgent: '*', ...rules } })})`,
    'next.config.mjs': `export default ${nextConfig}`,
  },
}

const ASTRO = {
  name: 'an Astro build, against one without us',
  command: 'astro/astro.js',
  caches: ['dist', '.astro', 'node_modules'],
  result: 'dist/robots.txt',
  rounds: 21,
  target: { most: 1.1, aim: 1.06 },
  shared: {
    'src/pages/index.astro': '<html><head><title>Shop</title></head><body>Shop</body></html>',
    'src/pages/thanks.astro': '<html><head><title>Thanks</title></head><body>Thanks</body></html>',
    'src/pages/mugs/[id].astro': `---\nexport const getStaticPaths = () => ${ids}.map((id) => ({ params: { id } }))\n---
      <html><head><title>Mug</title></head><body>{${paragraphs.replace(' key={n}', '')}}</body></html>`,
  },
  ours: {
    'robots.config.ts': config,
    'astro.config.mjs': "import robots from 'robotsmith/astro'\nexport default { integrations: [robots()] }",
  },
  theirs: { 'astro.config.mjs': 'export default {}' },
}

export function run() {
  mkdirSync(join(repository, '.tmp'), { recursive: true })
  const folder = mkdtempSync(join(repository, '.tmp/bench-'))
  try {
    for (const framework of [NEXT, ASTRO]) compare(mkdtempSync(join(folder, 'site-')), framework)
  } finally {
    rmSync(folder, { recursive: true })
  }
}

function compare(folder, { name, command, caches, result, rounds, target, shared, ...sides }) {
  const builds = ['ours', 'theirs'].map((side) => {
    const cwd = join(folder, side)
    for (const [path, text] of Object.entries({ ...shared, ...sides[side] })) {
      mkdirSync(dirname(join(cwd, path)), { recursive: true })
      writeFileSync(join(cwd, path), text)
    }
    return () => {
      for (const cache of caches) rmSync(join(cwd, cache), { recursive: true, force: true })
      execFileSync(process.execPath, [join(repository, 'node_modules', command), 'build'], {
        cwd,
        env: ENV,
        stdio: 'pipe',
      })
    }
  })
  const [own, other] = processMedians(builds, rounds)
  if (!existsSync(join(folder, 'ours', result))) throw new Error('The build made no robots.txt.')
  record(`${name}, ${PAGES} pages`, own / other, '× the time', target, ms(own, other))
}
