import { execFileSync } from 'node:child_process'
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { ms, processMedians, record } from './measure.js'
import { viteBuilds } from './vite.js'
import { rulesOf } from './workloads.js'

const repository = fileURLToPath(new URL('..', import.meta.url))

export function run() {
  const folder = mkdtempSync(join(tmpdir(), 'robotsmith-bench-'))
  try {
    installed(folder)
    viteBuilds(folder)
  } finally {
    rmSync(folder, { recursive: true })
  }
}

function installed(folder) {
  const run = (command, ...args) => execFileSync(command, args, { cwd: folder, stdio: 'pipe', encoding: 'utf8' })
  const tarball = run('npm', 'pack', repository, '--ignore-scripts').trim().split('\n').at(-1)
  writeFileSync(join(folder, 'package.json'), '{ "type": "module" }')
  run('npm', 'install', `./${tarball}`)
  const { packages } = JSON.parse(readFileSync(join(folder, 'package-lock.json'), 'utf8'))
  record(
    'install, size on disk',
    (Number.parseInt(run('du', '-sk', 'node_modules'), 10) * 1024) / 1e6,
    ' MB',
    { most: 6 },
    '',
  )
  record('install, packages', Object.keys(packages).length - 1, '', { most: 12 }, '')

  const rules = JSON.stringify(rulesOf(20))
  mkdirSync(join(folder, 'out'))
  writeFileSync(
    join(folder, 'robots.config.ts'),
    `import { defineConfig } from 'robotsmith'\nexport default defineConfig(${rules})`,
  )
  writeFileSync(join(folder, 'peer.json'), `{ "policy": [{ "userAgent": "*", ${rules.slice(1)}] }`)
  const peer = createRequire(import.meta.url).resolve('generate-robotstxt/dist/cli.js')
  const [own, other] = processMedians([
    () =>
      run(process.execPath, 'node_modules/.bin/robotsmith', 'build', '--env', 'production', '--out', 'out/ours.txt'),
    () => run(process.execPath, peer, '--config', './peer.json', 'out/theirs.txt'),
  ])
  record('robotsmith build, whole process', own / other, '× the time', { most: 2 }, ms(own, other))
}
