// All the packages are bundled in one run, so that the published one has one copy of each module.
import { readFileSync } from 'node:fs'
import { builtinModules } from 'node:module'
import { defineConfig } from 'rolldown'
import { esmExternalRequirePlugin } from 'rolldown/plugins'
import { OTHER_ENTRIES, PARSERS, PUBLIC_ENTRIES } from './scripts/entries.js'
import { licences } from './scripts/licences-plugin.js'

const { version, dependencies } = JSON.parse(readFileSync(new URL('package.json', import.meta.url), 'utf8'))

// The types have the doc comments, so Node needn't read them.
const comments = { jsdoc: false }

/** unplugin loads one of its own dependencies in a way that a bundler can't see. */
const visibleRequire = {
  name: 'visible-require',
  transform: {
    filter: { id: /node_modules[\\/]unplugin[\\/]/ },
    handler: (code) => code.replace('__require("webpack-virtual-modules")', 'require("webpack-virtual-modules")'),
  },
}

const packages = defineConfig({
  input: { ...PUBLIC_ENTRIES, ...OTHER_ENTRIES },
  platform: 'neutral',
  external: [/^data:/, ...Object.keys(dependencies), 'virtual:robotsmith', '#robotsmith'],
  resolve: { mainFields: ['module', 'main'] },
  transform: { define: { ROBOTSMITH_VERSION: JSON.stringify(version) } },
  // dotenv is CommonJS, and an ES module has no `require` for the modules of Node that it loads.
  plugins: [esmExternalRequirePlugin({ external: [/^node:/, ...builtinModules] }), visibleRequire, licences],
  preserveEntrySignatures: 'allow-extension',
  output: {
    dir: 'dist',
    cleanDir: true,
    comments,
    chunkFileNames: 'chunk-[name].js',
    // Node takes about a millisecond to load each file, which a small build would feel. A group takes in what it imports.
    codeSplitting: {
      groups: [
        { name: 'runtime', test: /core[\\/]src[\\/]runtime[\\/]/, priority: 4 },
        { name: 'serve', test: /core[\\/]src[\\/]serve[\\/]/, priority: 3 },
        {
          name: 'library',
          test: /core[\\/]src[\\/](generate[\\/](?!explain)|lint[\\/]|diff[\\/]diff|crawlers[\\/]|config[\\/])/,
          priority: 2,
        },
        { name: 'kit', test: /kit[\\/]src[\\/](index|site|static|server(?![\\/]node-middleware))\b/, priority: 1 },
      ],
    },
  },
})

// As CommonJS, since not every tool that runs us can `require` an ES module.
const parsers = defineConfig({
  input: PARSERS,
  platform: 'node',
  plugins: [licences],
  output: {
    dir: 'dist/parsers',
    format: 'cjs',
    exports: 'named',
    entryFileNames: '[name].cjs',
    chunkFileNames: '[name].cjs',
    comments,
  },
})

export default [packages, parsers]
