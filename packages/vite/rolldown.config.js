import { defineConfig } from 'rolldown'
import { licences } from '../../scripts/licences-plugin.js'

// unplugin is bundled, since it would add eight packages to every install. This replaces one file of tsc's output.
// Its resolveId, load and transform hooks need files of its own package, and so can't be used.
// It requires webpack-virtual-modules at run time, which is why the root depends on that.
export default defineConfig({
  input: 'src/bundlers.ts',
  platform: 'node',
  external: [/^robotsmith\//],
  plugins: [licences],
  output: { dir: 'dist' },
})
