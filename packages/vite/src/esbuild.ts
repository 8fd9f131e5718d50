import type { Plugin } from 'esbuild'
import type { AdapterOptions } from 'robotsmith/node'
import { bundlers } from './bundlers.js'

/** Writes robots.txt into the build: `plugins: [robots()]`. */
export default bundlers.esbuild as (options?: AdapterOptions) => Plugin
