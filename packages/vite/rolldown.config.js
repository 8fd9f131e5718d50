import { defineConfig } from 'rolldown'
import { licences } from '../../scripts/licences-plugin.js'

// unplugin is bundled: installed, it and its dependencies take 1.5 MB, little of which this plugin runs.
// It loads webpack-virtual-modules in a way that can't be bundled, so that stays a dependency.
export default defineConfig({
  input: ['vite', 'webpack', 'rspack', 'rollup', 'rolldown', 'esbuild'].map((name) => `src/${name}.ts`),
  platform: 'node',
  external: [/^robotsmith/, 'vite'],
  plugins: [licences],
  output: { dir: 'dist', cleanDir: true, chunkFileNames: 'chunk-[name].js' },
})
