import type { AdapterOptions } from 'robotsmith/node'
import type { Plugin } from 'vite'
import { unplugin } from './unplugin.js'

/**
 * Writes robots.txt into the build, and previews it in the dev server.
 *
 * @example
 * export default defineConfig({ plugins: [robots()] })
 */
export default function robots(options?: AdapterOptions): Plugin {
  return unplugin.vite(options) as Plugin
}
