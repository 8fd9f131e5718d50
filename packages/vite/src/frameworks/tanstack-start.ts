// TanStack Start prerenders in its own `buildApp` hook, once both bundles are written.

import { mistake, RobotsError } from '@robotsmith/core/diagnostics'
import { installedVersion, refuseOldVersion } from '@robotsmith/kit'
import type { ResolvedConfig } from 'vite'
import { type Framework, finishFolder, type Start } from './framework.js'

const TOO_EARLY = mistake(
  'wrong-adapter',
  "robots() runs before TanStack Start has prerendered its pages, and so can't give them their indexing rules.",
  'Move robots() to the end of plugins in your Vite config.',
)

export function tanStackStart(config: ResolvedConfig, start: Start): Framework | undefined {
  const names = config.plugins.map(({ name }) => name)
  if (!names.some((name) => name.startsWith('tanstack-start-core:'))) return undefined
  refuseOldVersion('@tanstack/react-start', installedVersion('@tanstack/react-start', config.root))
  let path: string | undefined
  return {
    async writeBundle(bundle) {
      if (bundle.isClient) path = bundle.path
    },
    async beforeNitro() {
      if (path) (await start()).writeEarly({ path, fallback: 'server' })
    },
    async buildApp() {
      if (!path) return
      const build = await start()
      if (build.rules.length > 0 && names.indexOf('robotsmith') < names.indexOf('tanstack-start-core:post-build'))
        throw new RobotsError([TOO_EARLY])
      finishFolder(build, { path, fallback: 'server' })
    },
  }
}
