import { mkdirSync, writeFileSync } from 'node:fs'
import { dirname, resolve } from 'node:path'
import { printable, quote } from '@robotsmith/core/diagnostics'
import { outputFailed } from '@robotsmith/kit/files/write'
import { unreadableInput } from '@robotsmith/kit/input/read-input'
import { type Command, UsageError } from '../command.js'
import { importText } from '../import/import.js'
import { isSourceCode } from '../import/source-code.js'
import { findFormatters, format } from '../init/formatters.js'
import { starterSettings, withSettings } from '../init/starter.js'
import { readInput } from '../input.js'
import { printDiagnostics, printJson, tell } from '../terminal.js'

export const command: Command = {
  takes: '<FILE|URL>',
  arity: [1, 1],
  about: 'Print a config that means the same as a robots.txt.',
  options: ['out', 'json'],
  example: 'public/robots.txt --out robots.config.ts',
  async run([given = ''], { out, json }) {
    if (out && !/\.(ts|mts|js|mjs)$/i.test(out))
      throw new UsageError('The config is an ES module: give --out a name such as robots.config.ts.')
    const { name, text, http } = await readInput(given)
    // What a server answers is what crawlers read, whatever is in it.
    if (!http && isSourceCode(name, text))
      throw unreadableInput(
        name,
        'is not a robots.txt, and import does not run code or fill in templates.',
        'For app/robots.ts or a next-sitemap config, run "npx robotsmith init". For anything else, import the file that your site serves: "npx robotsmith import https://<your site>".',
      )
    const imported = importText(text)
    if (out) writeNew(out, withSettings(imported.source, starterSettings(out) ?? []))
    const left = out ? format(findFormatters([out])) : []
    if (json) printJson(imported)
    else if (!out) process.stdout.write(imported.source)
    printDiagnostics(imported.diagnostics, name, process.stderr)
    if (out) tell(printable(`Wrote ${out}. It means the same to crawlers as ${name}.`))
    for (const { text } of left) tell(printable(text))
    return 0
  },
}

/** Replaces no file but the allow-all config that init wrote. */
export function writeNew(path: string, source: string): void {
  try {
    mkdirSync(dirname(resolve(path)), { recursive: true })
    writeFileSync(path, source, { flag: starterSettings(path) ? 'w' : 'wx' })
  } catch (error) {
    const { code, syscall } = error as NodeJS.ErrnoException
    if (code === 'EEXIST' && syscall === 'open')
      throw new UsageError(`${quote(path)} exists, and is left as it is. Move it, or choose another name.`)
    throw outputFailed(resolve(path), error)
  }
}
