import { execFileSync } from 'node:child_process'
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { medians, ms, record } from './measure.js'
import { rulesOf } from './workloads.js'

const repository = fileURLToPath(new URL('..', import.meta.url))

const FILES = {
  'package.json': '{ "type": "module" }',
  'index.html': '<!doctype html><title>Shop</title>',
  'robots.config.ts': `import { defineConfig } from 'robotsmith'\nexport default defineConfig(${JSON.stringify(rulesOf(20))})`,
  'with.config.js': "import robots from 'robotsmith/vite'\nexport default { plugins: [robots()] }",
  'without.config.js': 'export default {}',
}

/** `folder` has the packed package installed, as a user's site would. */
export async function viteBuild(folder) {
  for (const [name, text] of Object.entries(FILES)) writeFileSync(join(folder, name), text)
  const vite = join(repository, 'node_modules/vite/bin/vite.js')
  const build = (name) => () =>
    execFileSync(process.execPath, [vite, 'build', '-c', `${name}.config.js`], { cwd: folder, stdio: 'pipe' })
  const [own, other] = await medians(build('with'), build('without'))
  record(
    'an empty Vite build, with the plugin against without',
    own / other,
    '× the time',
    { most: 1.25 },
    ms(own, other),
  )
}
