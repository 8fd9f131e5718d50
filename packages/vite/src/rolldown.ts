import type { AdapterOptions } from '@robotsmith/kit'
import type { Plugin } from 'rolldown'
import { createRolldownPlugin } from 'unplugin'
import { factory } from './bundlers/factory.js'

/** Writes robots.txt into the build: `plugins: [robots()]`. */
const robots = createRolldownPlugin(factory) as (options?: AdapterOptions) => Plugin
export default robots
