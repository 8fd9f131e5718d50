import type { RspackPluginInstance } from '@rspack/core'
import type { AdapterOptions } from 'robotsmith/node'
import webpackPlugin from './webpack.js'

/**
 * Writes robots.txt into the build.
 *
 * @example
 * plugins: [robots()]
 */
export default function robots(options?: AdapterOptions): RspackPluginInstance {
  // Rspack follows webpack's interface, under types of its own.
  return webpackPlugin(options) as unknown as RspackPluginInstance
}
