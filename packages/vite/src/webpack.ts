import type { AdapterOptions } from '@robotsmith/kit'
import { createWebpackPlugin } from 'unplugin'
import type { WebpackPluginInstance } from 'webpack'
import { factory } from './bundlers/factory.js'

/** Writes robots.txt into the build: `plugins: [robots()]`. */
const robots: (options?: AdapterOptions) => WebpackPluginInstance = createWebpackPlugin(factory)
export default robots
