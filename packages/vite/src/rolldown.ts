import type { AdapterOptions } from 'robotsmith/node'
import type { Plugin } from 'rolldown'
import rollupPlugin from './rollup.js'

/**
 * Writes robots.txt into the build.
 *
 * @example
 * plugins: [robots()]
 */
export default function robots(options?: AdapterOptions): Plugin {
  // Rolldown follows Rollup's interface, under types of its own.
  return rollupPlugin(options) as Plugin
}
