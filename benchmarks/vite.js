import { execFileSync } from 'node:child_process'
import { mkdirSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { ms, processMedians, record } from './measure.js'
import { rulesOf } from './workloads.js'

const repository = fileURLToPath(new URL('..', import.meta.url))

const FILES = {
  'package.json': '{ "type": "module" }',
  'index.html': '<!doctype html><title>Shop</title>',
  'with.config.js': "import robots from 'robotsmith/vite'\nexport default { plugins: [robots()] }",
  'without.config.js': 'export default {}',
}

const pageOf = (n) =>
  `<!doctype html><html lang="en"><head><meta charset="utf-8"><title>Mug ${n}</title></head><body>${'<p>A blue mug, fired twice and packed by hand.</p>'.repeat(300)}</body></html>`

/** `folder` has the packed package installed, as a user's site would. */
export function viteBuilds(folder) {
  for (const [name, text] of Object.entries(FILES)) writeFileSync(join(folder, name), text)
  compare('an empty Vite build', folder, JSON.stringify(rulesOf(20)), { most: 1.25, aim: 1.2 })
  writeFileSync(join(folder, 'rules.ts'), `export const rules: object = ${JSON.stringify(rulesOf(20))}`)
  compare(
    'the same, whose config imports TypeScript',
    folder,
    'rules',
    { most: 2.5 },
    "import { rules } from './rules'",
  )

  mkdirSync(join(folder, 'public/products'), { recursive: true })
  for (let n = 0; n < 3000; n++) writeFileSync(join(folder, `public/products/mug-${n}.html`), pageOf(n))
  const config = JSON.stringify({ ...rulesOf(20), noindex: '/products/mug-7.html' })
  compare('a Vite build of 3000 pages', folder, config, { most: 1.5, aim: 1.3 })
}

function compare(work, folder, config, target, imports = '') {
  writeFileSync(
    join(folder, 'robots.config.ts'),
    `import { defineConfig } from 'robotsmith'\n${imports}\nexport default defineConfig(${config})`,
  )
  const vite = join(repository, 'node_modules/vite/bin/vite.js')
  const build = (name) => () => {
    // A build in CI has no cache of an earlier one.
    rmSync(join(folder, 'node_modules/.cache'), { recursive: true, force: true })
    execFileSync(process.execPath, [vite, 'build', '-c', `${name}.config.js`], { cwd: folder, stdio: 'pipe' })
  }
  const [own, other] = processMedians([build('with'), build('without')])
  record(`${work}, with the plugin against without`, own / other, '× the time', target, ms(own, other))
}
