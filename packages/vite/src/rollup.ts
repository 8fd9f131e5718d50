import type { AdapterOptions } from '@robotsmith/kit'
import type { Plugin } from 'rollup'
import { createRollupPlugin } from 'unplugin'
import { factory } from './bundlers/factory.js'

/** Writes robots.txt into the build: `plugins: [robots()]`. */
const robots = createRollupPlugin(factory) as (options?: AdapterOptions) => Plugin
export default robots
