import { dirname, resolve } from 'node:path'
import { installedVersion, refuseOldVersion, type StaticBuild } from '@robotsmith/kit'
import type { Plugin } from 'rollup'
import { finishInMemory } from '../in-memory.js'
import { finishOnDisk, type StartBuild } from './shared.js'

/** For Rollup and Rolldown. */
export function rollupHooks(start: StartBuild): Partial<Plugin> {
  let build: StaticBuild
  const folderOf = ({ dir, file = '' }: { dir?: string; file?: string }): string => resolve(dir ?? dirname(file))
  return {
    async buildStart(input) {
      // Only an early Rolldown has no `meta`.
      const versions: { rollupVersion?: string; rolldownVersion?: string } = this.meta ?? {
        rolldownVersion: installedVersion('rolldown', process.cwd()),
      }
      refuseOldVersion('rollup', versions.rollupVersion)
      refuseOldVersion('rolldown', versions.rolldownVersion)
      build = await start((input as { cwd?: string }).cwd)
      if (build.configFile) this.addWatchFile(build.configFile)
    },
    generateBundle: {
      order: 'post',
      handler(output, bundle, isWrite) {
        if (bundle['robots.txt']) throw build.rivalError()
        if (isWrite) build.claim(folderOf(output))
        else finishInMemory(build)
        this.emitFile({ type: 'asset', fileName: 'robots.txt', source: build.text })
      },
    },
    writeBundle: {
      order: 'post',
      sequential: true,
      handler: (output) => finishOnDisk(build, folderOf(output)),
    },
  }
}
