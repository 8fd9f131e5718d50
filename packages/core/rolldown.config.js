import { readFileSync } from 'node:fs'
import { defineConfig } from 'rolldown'
import { licences } from '../../scripts/licences-plugin.js'

const { version } = JSON.parse(readFileSync(new URL('../../package.json', import.meta.url), 'utf8'))

export default defineConfig({
  input: {
    index: 'src/index.ts',
    node: 'src/node.ts',
    internal: 'src/internal.ts',
    'internal-runtime': 'src/runtime/index.ts',
    'internal-serve': 'src/serve/internal.ts',
    cli: 'src/cli/main.ts',
    'config-worker': 'src/load/config-worker.ts',
  },
  platform: 'neutral',
  external: [/^node:/, 'jiti', 'dotenv', 'dotenv-expand', 'get-tsconfig', 'on-headers'],
  resolve: { mainFields: ['module', 'main'] },
  transform: { define: { ROBOTSMITH_VERSION: JSON.stringify(version) } },
  plugins: [licences],
  output: { dir: 'dist', cleanDir: true, chunkFileNames: 'chunk-[name].js' },
})
