import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'

const PACKAGE_FOLDER = /.*node_modules[\\/](@[^\\/]+[\\/])?[^\\/]+/

export function noticeOf(folder) {
  const { name, version, license } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'))
  const file = readdirSync(folder).find((entry) => /^licen[cs]e/i.test(entry))
  const text = file && readFileSync(join(folder, file), 'utf8').trim()
  if (!text) throw new Error(`${name} has no licence text, so it can't be bundled. Make it a dependency.`)
  return `${name} ${version} (${license})\n\n${text}\n`
}

/** Writes the licence of each library that has code in the bundle. */
export const licences = {
  name: 'licences',
  generateBundle(_, bundle) {
    const ids = Object.values(bundle).flatMap(({ moduleIds = [] }) => moduleIds)
    const folders = new Set(ids.flatMap((id) => PACKAGE_FOLDER.exec(id)?.[0] ?? []))
    const source = [...folders].sort().map(noticeOf).join('\n---\n\n')
    this.emitFile({ type: 'asset', fileName: 'THIRD-PARTY-LICENCES.txt', source })
  },
}
