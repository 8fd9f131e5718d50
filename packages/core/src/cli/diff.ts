import { listSome, printable } from '../diagnostics/text.js'
import { describeDiff, isSame } from '../diff/describe.js'
import { type Diff, diff } from '../diff/diff.js'
import { PRODUCTION } from '../environment/evidence.js'
import type { Generated } from '../generate/generate.js'
import { type Command, UsageError } from './command.js'
import { fromConfig, withoutFrameworkSitemaps } from './config-file.js'
import { readInput } from './input.js'
import { type Cell, paint, print, printJson, table } from './terminal.js'

const STYLES = { loses: 'red', removed: 'red', gains: 'green', added: 'green' } as const

export const command: Command = {
  takes: '<FILE|URL> [FILE|URL]',
  arity: [1, 2],
  about: 'Show what changes for whom. The second defaults to the config.',
  options: ['env', 'config', 'json'],
  example: 'https://shop.example',
  async run([first = '', second], options) {
    if (second && (options.env || options.config))
      throw new UsageError('With two files, --env and --config would do nothing.')
    const { text: before } = await readInput(first)
    const changes =
      second === undefined
        ? againstConfig(before, await fromConfig({ env: process.env.ROBOTS_ENV?.trim() || PRODUCTION, ...options }))
        : diff(before, (await readInput(second)).text)
    const sections = describeDiff(changes).map(({ userAgents, changes: all }) => {
      const rows = all.map(({ verb, text }): Cell[] => [{ text: verb, style: STYLES[verb] }, text])
      return `${paint('bold', printable(listSome(userAgents, 8)) || 'The file')}\n${table(rows, '  ')}`
    })
    if (!changes.exact) sections.push('There are too many wildcards to compare them all, so more may differ.')

    if (options.json) printJson(changes)
    else print(sections.join('\n\n') || 'The two mean the same to crawlers.')
    return isSame(changes) ? 0 : 1
  },
}

const againstConfig = (before: string, made: Generated): Diff =>
  withoutFrameworkSitemaps(diff(before, made.file.text), made, 'removed')
