import { type Command, OPTIONS } from './command.js'
import { table } from './terminal.js'

export function overview(commands: [string, Command][]): string {
  return `Generate, test and check robots.txt.

Usage: robotsmith <command> [options]

${table(
  commands.map(([name, { takes, about }]) => [`${name} ${takes}`, about]),
  '  ',
)}

"robotsmith <command> --help" lists a command's options.
Exit codes: 0 fine; 1 errors found, or files that differ; 2 wrong usage or unreadable input.`
}

export function commandHelp(name: string, { takes, about, options, example }: Command): string {
  const rows = options.map((key) => {
    const option = OPTIONS[key]
    return [`--${key} ${'value' in option ? option.value : ''}`, option.about]
  })
  return `${about}

Usage: ${['robotsmith', name, takes, '[options]'].filter(Boolean).join(' ')}

${table(rows, '  ')}

Example: robotsmith ${name} ${example}`
}
