import type { AdapterOptions } from '@robotsmith/kit'
import type { RspackPluginInstance } from '@rspack/core'
import robots from './webpack.js'

// unplugin's own plugin for Rspack needs a newer Rspack than we do, and Rspack takes webpack's plugins.

/** Writes robots.txt into the build: `plugins: [robots()]`. */
export default robots as unknown as (options?: AdapterOptions) => RspackPluginInstance
