import type { AdapterOptions } from '@robotsmith/kit'
import type { Plugin } from 'esbuild'
import { createEsbuildPlugin } from 'unplugin'
import { factory } from './bundlers/factory.js'

/** Writes robots.txt into the build: `plugins: [robots()]`. */
const robots: (options?: AdapterOptions) => Plugin = createEsbuildPlugin(factory)
export default robots
