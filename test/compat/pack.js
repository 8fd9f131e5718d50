import { execFileSync } from 'node:child_process'
import { mkdtempSync, readdirSync } from 'node:fs'
import { rm } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'

export default function pack({ provide }) {
  const node = process.env.NODE_24 ?? process.execPath
  if (Number.parseInt(execFileSync(node, ['-p', 'process.versions.node']).toString(), 10) < 24)
    throw new Error('The newest frameworks need Node 24. Run this on it, or set NODE_24 to the path of its binary.')
  const folder = mkdtempSync(join(tmpdir(), 'robotsmith-pack-'))
  execFileSync('npm', ['pack', '--pack-destination', folder], { stdio: 'pipe' })
  provide('tarball', join(folder, readdirSync(folder)[0]))
  provide('installs', folder)
  provide('node24', dirname(node))
  return () => rm(folder, { recursive: true })
}
