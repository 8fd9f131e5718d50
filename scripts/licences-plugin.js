import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'

/** Bundled libraries keep their licences. */
export const licences = {
  name: 'licences',
  generateBundle() {
    const folders = new Set(
      [...this.getModuleIds()].flatMap((id) => /.*node_modules[\\/](@[^\\/]+[\\/])?[^\\/]+/.exec(id)?.[0] ?? []),
    )
    const notices = [...folders].sort().map((folder) => {
      const { name, license, author } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'))
      const file = readdirSync(folder).find((entry) => /^licen[cs]e/i.test(entry))
      const text = file ? readFileSync(join(folder, file), 'utf8').trim() : `By ${author?.name ?? author}.`
      return `${name} (${license})\n\n${text}\n`
    })
    this.emitFile({ type: 'asset', fileName: 'THIRD-PARTY-LICENCES.txt', source: notices.join('\n---\n\n') })
  },
}
