import { mkdirSync, writeFileSync } from 'node:fs'
import { dirname, resolve } from 'node:path'
import { outputFailed } from '../deliver/write-file.js'
import { printable, quote } from '../diagnostics/text.js'
import { importText } from '../import/import.js'
import { type Command, UsageError } from './command.js'
import { readInput } from './input.js'
import { printDiagnostics, printJson, tell } from './terminal.js'

export const command: Command = {
  takes: '<FILE|URL>',
  arity: [1, 1],
  about: 'Print a config that means the same as a robots.txt.',
  options: ['out', 'json'],
  example: 'public/robots.txt --out robots.config.ts',
  async run([given = ''], { out, json }) {
    if (out && !/\.(ts|mts|js|mjs)$/i.test(out))
      throw new UsageError('The config is an ES module: give --out a name such as robots.config.ts.')
    const { name, text } = await readInput(given)
    const imported = importText(text)
    if (out) writeNew(out, imported.source)
    if (json) printJson(imported)
    else if (!out) process.stdout.write(imported.source)
    printDiagnostics(imported.diagnostics, name, process.stderr)
    if (out) tell(printable(`Wrote ${out}. It means the same to crawlers as ${name}.`))
    return 0
  },
}

export function writeNew(path: string, source: string): void {
  try {
    mkdirSync(dirname(resolve(path)), { recursive: true })
    writeFileSync(path, source, { flag: 'wx' })
  } catch (error) {
    const { code, syscall } = error as NodeJS.ErrnoException
    if (code === 'EEXIST' && syscall === 'open')
      throw new UsageError(`${quote(path)} exists, and is left as it is. Move it, or choose another name.`)
    throw outputFailed(resolve(path), error)
  }
}
