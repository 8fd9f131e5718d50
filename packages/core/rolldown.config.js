import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { defineConfig } from 'rolldown'

const { version } = JSON.parse(readFileSync(new URL('../../package.json', import.meta.url), 'utf8'))

/** Bundled libraries keep their licences. */
const licences = {
  name: 'licences',
  generateBundle() {
    const folders = new Set([...this.getModuleIds()].flatMap((id) => /.*node_modules[\\/][^\\/]+/.exec(id) ?? []))
    const notices = [...folders].sort().map((folder) => {
      const { name, license, author } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'))
      const file = readdirSync(folder).find((entry) => /^licen[cs]e/i.test(entry))
      const text = file ? readFileSync(join(folder, file), 'utf8').trim() : `By ${author?.name ?? author}.`
      return `${name} (${license})\n\n${text}\n`
    })
    this.emitFile({ type: 'asset', fileName: 'THIRD-PARTY-LICENCES.txt', source: notices.join('\n---\n\n') })
  },
}

export default defineConfig({
  input: {
    index: 'src/index.ts',
    node: 'src/node/index.ts',
    internal: 'src/node/adapter-kit.ts',
    'internal-request': 'src/handler/adapter-kit.ts',
    cli: 'src/cli/main.ts',
    'config-worker': 'src/node/config-worker.ts',
  },
  platform: 'neutral',
  external: [/^node:/, 'jiti'],
  resolve: { mainFields: ['module', 'main'] },
  transform: { define: { ROBOTSMITH_VERSION: JSON.stringify(version) } },
  plugins: [licences],
  output: { dir: 'dist', cleanDir: true, chunkFileNames: 'chunk-[name].js' },
})
