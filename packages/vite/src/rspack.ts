import type { RspackPluginInstance } from '@rspack/core'
import type { AdapterOptions } from 'robotsmith/node'
import { unplugin } from './unplugin.js'

/**
 * Writes robots.txt into the build.
 *
 * @example
 * plugins: [robots()]
 */
export default function robots(options?: AdapterOptions): RspackPluginInstance {
  return unplugin.rspack(options)
}
