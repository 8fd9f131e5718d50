import { resolve } from 'node:path'
import { announce, prepareBuild, reportFindings } from '../build/build.js'
import { noneDelivered } from '../build/noindex/undelivered.js'
import { writeAtomically } from '../build/write-file.js'
import { stopOnErrors } from '../diagnostics/error.js'
import { type Command, exitCodeOf } from './command.js'
import { projectOf } from './project.js'
import { printJson } from './terminal.js'

export const command: Command = {
  takes: '',
  arity: [0, 0],
  about: 'Print the robots.txt of this environment, or write it.',
  options: ['env', 'out', 'config', 'strict', 'json'],
  example: '--out dist/robots.txt',
  async run(_, options) {
    const build = await prepareBuild(projectOf(options))
    const { file, decision, diagnostics } = build
    reportFindings(
      build,
      noneDelivered(file.environment, 'this command writes only robots.txt', "Use a framework's adapter"),
    )
    if (exitCodeOf(diagnostics, options) === 1)
      stopOnErrors(
        diagnostics.filter(({ severity }) => severity !== 'info').map((found) => ({ ...found, severity: 'error' })),
      )
    if (options.out) writeAtomically(resolve(options.out), file.text)
    if (options.json)
      printJson({ text: file.text, environment: { name: decision.name, source: decision.source }, diagnostics })
    else if (!options.out) process.stdout.write(file.text)
    announce(build, options.out ?? 'stdout')
    return 0
  },
}
