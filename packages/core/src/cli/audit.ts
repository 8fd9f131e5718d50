import { join } from 'node:path'
import { type Audit, audit } from '../audit/audit.js'
import { count, listSome, printable, quote } from '../diagnostics/text.js'
import { fold } from '../lint/fold.js'
import { webUrl } from '../protocol/encoding.js'
import { ruleText } from '../protocol/pattern.js'
import { type Command, exitCodeOf, UsageError } from './command.js'
import { heading, print, printDiagnostics, printJson, summary, table, tell } from './terminal.js'

const MOST_ROWS = 100

export const command: Command = {
  takes: '<dir>',
  arity: [1, 1],
  about: 'Check a built site against its robots.txt.',
  options: ['site', 'agent', 'strict', 'json'],
  example: 'dist --strict',
  async run([folder = ''], options) {
    const [agent = 'Googlebot', ...more] = options.agent ?? []
    if (more.length > 0 || agent.startsWith('@'))
      throw new UsageError('The audit is for one crawler: give --agent one name.')
    const site = webUrl(options.site?.trim() ?? '')
    if (options.site && !site) throw new UsageError(`${quote(options.site)} is not a URL. Start it with "https://".`)

    const result = audit(folder, { agent, site, onProgress })
    showProgress('')
    if (options.json) printJson(result.diagnostics)
    else {
      printDiagnostics(fold(result.diagnostics), join(folder, 'robots.txt'), process.stdout)
      print(`${result.diagnostics.length > 0 ? '\n' : ''}${reachTable(result, agent)}\n`)
    }
    tell(summary(result.diagnostics))
    return exitCodeOf(result.diagnostics, options)
  },
}

function onProgress(done: number, total: number): void {
  if (done % 200 === 0) showProgress(`Reading pages: ${done} of ${total}`)
}

function showProgress(text: string): void {
  const { stderr } = process
  if (stderr.isTTY) stderr.write(`\r${' '.repeat(40)}\r${text}`)
}

function reachTable({ reach, pages, origin = '', base }: Audit, agent: string): string {
  const blocked = reach.reduce((sum, tally) => sum + tally.pages, 0)
  const title = printable(`${agent} is kept from ${blocked} of ${count(pages, 'page')} under ${origin}${base}`)
  if (reach.length === 0) return title
  const rows = reach
    .toSorted((a, b) => b.pages - a.pages)
    .slice(0, MOST_ROWS)
    .map(({ rule, pages: own, examples }) => [
      ruleText(rule),
      String(own).padStart(5),
      listSome([...examples.values()], examples.size),
    ])
  const rest = reach.length > MOST_ROWS ? `\n  …and ${count(reach.length - MOST_ROWS, 'rule')} more` : ''
  return `${title}\n\n${table([heading('Rule', 'Pages', 'Examples'), ...rows], '  ')}${rest}`
}
