import { createHash } from 'node:crypto'
import { dirname, join, resolve } from 'node:path'
import type { OutputFile, PartialMessage, Plugin } from 'esbuild'
import { type Build, RobotsError, replaceFile } from 'robotsmith/internal'
import type { AdapterOptions } from 'robotsmith/node'
import { buildStarter, finishInMemory, finishOnDisk } from './bundler.js'

/**
 * Writes robots.txt into the build.
 *
 * @example
 * plugins: [robots()]
 */
export default function robots(options: AdapterOptions = {}): Plugin {
  const start = buildStarter(options)
  return {
    name: 'robotsmith',
    setup({ initialOptions: { absWorkingDir = '.', outdir, outfile, write }, onStart, onEnd }) {
      const out = outdir ?? (outfile && dirname(outfile))
      let build: Build
      onStart(() =>
        asMessages(async () => {
          build = await start(absWorkingDir)
        }),
      )
      onEnd(({ errors, outputFiles }) => {
        if (errors.length > 0) return undefined
        if (!out) return { errors: [{ text: 'robots.txt has no folder to go into. Set outdir or outfile.' }] }
        const path = join(resolve(absWorkingDir, out), 'robots.txt')
        return asMessages(() => {
          if (write === false) {
            finishInMemory(build)
            outputFiles?.push(outputFile(path, build.text))
          } else {
            replaceFile(path, build.text)
            finishOnDisk(build, dirname(path), false)
          }
        })
      })
    },
  }
}

function outputFile(path: string, text: string): OutputFile {
  return { path, text, contents: Buffer.from(text), hash: createHash('sha256').update(text).digest('hex') }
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
