import type { AdapterOptions } from 'robotsmith/node'
import type { Plugin } from 'rolldown'
import { unplugin } from './unplugin.js'

/**
 * Writes robots.txt into the build.
 *
 * @example
 * plugins: [robots()]
 */
export default function robots(options?: AdapterOptions): Plugin {
  return unplugin.rolldown(options)
}
