import { createHash } from 'node:crypto'
import { dirname, join, resolve } from 'node:path'
import type { PartialMessage, PluginBuild } from 'esbuild'
import { type AdapterOptions, type Build, RobotsError, writeAtomically } from 'robotsmith/internal'
import { finishInMemory, finishOnDisk, preparer } from './bundler-project.js'

/** unplugin's own `emitFile` writes nothing with `outfile`, and writes despite `write: false`. */
export function setUpEsbuild({ initialOptions, onStart, onEnd }: PluginBuild, options: AdapterOptions): void {
  const { absWorkingDir = '.', outdir, outfile } = initialOptions
  const out = outdir ?? (outfile && dirname(outfile))
  const prepare = preparer(options)
  let build: Build

  onStart(() =>
    asMessages(async () => {
      build = await prepare(absWorkingDir)
    }),
  )
  onEnd(({ errors, outputFiles }) => {
    if (errors.length > 0) return undefined
    if (!out) return { errors: [{ text: 'robots.txt has no folder to go into. Set outdir or outfile.' }] }
    const folder = resolve(absWorkingDir, out)
    const [path, { text }] = [join(folder, 'robots.txt'), build.file]
    return asMessages(() => {
      if (initialOptions.write === false) {
        finishInMemory(build)
        outputFiles?.push({
          path,
          text,
          contents: Buffer.from(text),
          hash: createHash('sha256').update(text).digest('hex'),
        })
      } else {
        writeAtomically(path, text)
        finishOnDisk(build, folder)
      }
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
