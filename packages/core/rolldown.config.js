import { readFileSync } from 'node:fs'
import { defineConfig } from 'rolldown'
import { licences } from '../../scripts/licences-plugin.js'

const { version } = JSON.parse(readFileSync(new URL('../../package.json', import.meta.url), 'utf8'))

export default defineConfig({
  input: {
    index: 'src/index.ts',
    node: 'src/node.ts',
    internal: 'src/internal.ts',
    'internal-runtime': 'src/internal-runtime.ts',
    cli: 'src/cli/main.ts',
    'config-worker': 'src/load/config-worker.ts',
    'init-worker': 'src/init/init-worker.ts',
  },
  platform: 'neutral',
  external: [/^node:/, 'jiti', 'dotenv', 'dotenv-expand', 'es-module-lexer', 'get-tsconfig'],
  resolve: { mainFields: ['module', 'main'] },
  transform: { define: { ROBOTSMITH_VERSION: JSON.stringify(version) } },
  plugins: [licences],
  preserveEntrySignatures: 'allow-extension',
  output: {
    dir: 'dist',
    cleanDir: true,
    chunkFileNames: 'chunk-[name].js',
    // Node takes about a millisecond to load each file, which a small build would feel. A group takes in what it imports.
    codeSplitting: {
      groups: [
        { name: 'runtime', test: /src[\\/]runtime[\\/]/, priority: 4 },
        { name: 'serve', test: /src[\\/]serve[\\/]/, priority: 3 },
        {
          name: 'library',
          test: /src[\\/](generate[\\/](?!explain)|lint[\\/]|diff[\\/]diff|crawlers[\\/]|config[\\/])/,
          priority: 2,
        },
        { name: 'deliver', test: /src[\\/]deliver[\\/]/, priority: 1 },
      ],
    },
  },
})
