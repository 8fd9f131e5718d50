#!/usr/bin/env node
import { parseArgs } from 'node:util'
import { printable, quote, RobotsError, reasonOf, suggest } from '@robotsmith/core/diagnostics'
import { type Command, type ExitCode, OPTIONS, type Options, UsageError } from './command.js'
import { commandHelp, overview } from './help.js'
import { print, printDiagnostics, tell } from './terminal.js'

/** Filled in by the bundler. */
declare const ROBOTSMITH_VERSION: string

/** Each is loaded only when it is run. */
const COMMANDS = new Map<string, () => Promise<{ command: Command }>>([
  ['init', () => import('./commands/init.js')],
  ['build', () => import('./commands/build.js')],
  ['test', () => import('./commands/test.js')],
  ['check', () => import('./commands/check.js')],
  ['import', () => import('./commands/import.js')],
  ['diff', () => import('./commands/diff.js')],
  ['audit', () => import('./commands/audit.js')],
  ['crawlers', () => import('./commands/crawlers.js')],
])

const UNREADABLE = ['input-unreadable', 'config-missing', 'config-ambiguous']

async function run([name, ...rest]: string[]): Promise<ExitCode> {
  if (name === '--version' || name === '-v') return show(ROBOTSMITH_VERSION)
  if (name === 'help' && rest[0]) return run([rest[0], '--help'])
  if (name === undefined || ['--help', '-h', 'help'].includes(name)) {
    const all = [...COMMANDS].map(async ([each, load]): Promise<[string, Command]> => [each, (await load()).command])
    const text = overview(await Promise.all(all))
    if (name) return show(text)
    tell(text)
    return 2
  }
  const load = COMMANDS.get(name)
  if (!load) throw new UsageError(`${quote(name)} is not a command. ${suggest(name, [...COMMANDS.keys()])}`)
  const { command } = await load()
  if (rest.includes('--help') || rest.includes('-h')) return show(commandHelp(name, command))
  const { positionals, values } = parseFor(command, rest)
  const [least, most] = command.arity
  if (positionals.length < least || positionals.length > most)
    throw new UsageError(
      `"${name}" takes ${command.takes || 'no arguments'}. Example: robotsmith ${name} ${command.example}`,
    )
  return command.run(positionals, values)
}

function show(text: string): ExitCode {
  print(text)
  return 0
}

function parseFor({ options }: Command, args: string[]): { positionals: string[]; values: Options } {
  const known = options.map((key) => `--${key}`)
  const unknown = args.flatMap((arg) => /^--[^=]+/.exec(arg) ?? []).find((flag) => !known.includes(flag))
  if (unknown) throw new UsageError(`${quote(unknown)} is not an option here. ${suggest(unknown, known)}`)
  try {
    const parsed = parseArgs({ args, allowPositionals: true, options: OPTIONS })
    // An unset variable, as in --env "$STAGE", must not pass for "no option".
    const empty = Object.entries(parsed.values).find(([, value]) => String(value).trim() === '')
    if (empty) throw new Error(`--${empty[0]} is empty.`)
    return parsed
  } catch (error) {
    throw new UsageError(reasonOf(error).replaceAll('\n', ' '))
  }
}

function explain(error: unknown): ExitCode {
  if (error instanceof UsageError) {
    tell(`${printable(error.message)}\nRun "robotsmith --help" for the commands.`)
    return 2
  }
  if (!(error instanceof RobotsError)) {
    // Node would exit with 1, which a script takes for "the files differ".
    console.error(error)
    return 2
  }
  printDiagnostics(error.diagnostics, error.file, process.stderr)
  return error.diagnostics.some(({ code }) => UNREADABLE.includes(code)) ? 2 : 1
}

// A reader such as `head` may close the pipe early.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code === 'EPIPE') return
  tell(`The output could not be written: ${error.message}`)
  process.exit(2)
})

const exitCode = await run(process.argv.slice(2)).catch(explain)
// A config may have left a timer or a connection open.
process.stdout.write('', () => process.stderr.write('', () => setImmediate(() => process.exit(exitCode))))
