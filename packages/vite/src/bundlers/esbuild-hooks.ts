import { createHash } from 'node:crypto'
import { dirname, join, resolve } from 'node:path'
import { RobotsError } from '@robotsmith/core/diagnostics'
import { installedVersion, refuseOldVersion, type StaticBuild } from '@robotsmith/kit'
import type { PartialMessage, PluginBuild } from 'esbuild'
import { finishInMemory } from '../in-memory.js'
import { finishOnDisk, type StartBuild } from './shared.js'

export function addEsbuildHooks({ esbuild, initialOptions, onStart, onEnd }: PluginBuild, start: StartBuild): void {
  // Thrown here, since an old esbuild ignores the errors that `onEnd` returns.
  refuseOldVersion('esbuild', esbuild?.version ?? installedVersion('esbuild', process.cwd()))
  const { absWorkingDir = '.', outdir, outfile, write } = initialOptions
  const out = outdir ?? (outfile && dirname(outfile))
  let build: StaticBuild
  onStart(() =>
    asMessages(async () => {
      build = await start(absWorkingDir)
    }),
  )
  onEnd(({ errors, outputFiles }) => {
    if (errors.length > 0) return undefined
    if (!out) return { errors: [{ text: 'robots.txt has no folder to go into. Set outdir or outfile.' }] }
    const folder = resolve(absWorkingDir, out)
    return asMessages(() => {
      if (write !== false) return finishOnDisk(build, folder)
      finishInMemory(build)
      const { text } = build
      const hash = createHash('sha256').update(text).digest('hex')
      outputFiles?.push({ path: join(folder, 'robots.txt'), text, contents: Buffer.from(text), hash })
    })
  })
}

async function asMessages(step: () => unknown): Promise<{ errors: PartialMessage[] }> {
  try {
    await step()
    return { errors: [] }
  } catch (error) {
    if (!(error instanceof RobotsError)) throw error
    return { errors: [{ text: error.message }] }
  }
}
