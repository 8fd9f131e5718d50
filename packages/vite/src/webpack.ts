import type { AdapterOptions } from 'robotsmith/node'
import type { WebpackPluginInstance } from 'webpack'
import { unplugin } from './unplugin.js'

/**
 * Writes robots.txt into the build.
 *
 * @example
 * plugins: [robots()]
 */
export default function robots(options?: AdapterOptions): WebpackPluginInstance {
  return unplugin.webpack(options)
}
