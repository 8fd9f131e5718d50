import type { AdapterOptions } from 'robotsmith/node'
import { createUnplugin, type UnpluginInstance } from 'unplugin'
import { viteHooks } from './vite-hooks.js'

export const unplugin: UnpluginInstance<AdapterOptions | undefined, false> = createUnplugin((options = {}) => ({
  name: 'robotsmith',
  vite: viteHooks(options),
}))
