import { join } from 'node:path'
import { addTo, groupBy } from '@robotsmith/core/collections'
import { count, listSome, printable, quote } from '@robotsmith/core/diagnostics'
import { fold } from '@robotsmith/core/lint'
import { ruleText, webUrl } from '@robotsmith/core/protocol'
import { blockingRule } from '@robotsmith/kit/checks/site'
import { type Audit, auditServer } from '@robotsmith/kit/checks/sources/crawl'
import { auditFolder } from '@robotsmith/kit/checks/sources/open-folder'
import { type Command, exitCodeOf, UsageError } from '../command.js'
import { heading, print, printDiagnostics, printJson, summary, table, tell } from '../terminal.js'

const MOST_ROWS = 100
const MOST_EXAMPLES = 4
const DEFAULT_MAX_PAGES = 500

export const command: Command = {
  takes: '<DIR|URL>',
  arity: [1, 1],
  about: 'Check a built or running site against its robots.txt.',
  options: ['site', 'agent', 'max-pages', 'strict', 'json'],
  example: 'dist --strict',
  async run([given = ''], options) {
    const [agent = 'Googlebot', ...more] = options.agent ?? []
    if (more.length > 0 || agent.startsWith('@'))
      throw new UsageError('The audit is for one crawler: give --agent one name.')
    const site = webUrl(options.site?.trim() ?? '')
    if (options.site && !site) throw new UsageError(`${quote(options.site)} is not a URL. Start it with "https://".`)

    const url = webUrl(given.trim())
    if (options['max-pages'] && !url)
      throw new UsageError('--max-pages is for a running site, whose URL starts with http:// or https://.')
    const maxPages = Number(options['max-pages'] ?? DEFAULT_MAX_PAGES)
    if (!Number.isInteger(maxPages) || maxPages < 1)
      throw new UsageError('--max-pages takes a whole number of 1 or more, such as 2000.')

    const settings = { agent, site, maxPages, onProgress: showProgress }
    const result = url ? await auditServer(url, settings) : auditFolder(given, settings)
    showProgress('')
    if (options.json) printJson(result.diagnostics)
    else {
      printDiagnostics(
        fold(result.diagnostics),
        url ? `${url.origin}/robots.txt` : join(given, 'robots.txt'),
        process.stdout,
      )
      print(`${result.diagnostics.length > 0 ? '\n' : ''}${blockedPagesTable(result)}\n`)
    }
    tell(summary(result.diagnostics))
    return exitCodeOf(result.diagnostics, options)
  },
}

function showProgress(text: string): void {
  const { stderr } = process
  if (stderr.isTTY) stderr.write(`\r${' '.repeat(40)}\r${text}`)
}

function blockedPagesTable({ site, paths }: Audit): string {
  const { agent, origin, base, robots } = site
  const disallows = robots.obeyedBy(agent).rules.filter(({ type, pattern }) => type === 'disallow' && pattern)
  const byRule = new Map(disallows.map((rule) => [rule, [] as string[]]))
  for (const path of paths) {
    const rule = blockingRule(site, path)
    if (rule) addTo(byRule, rule, path)
  }
  const blocked = [...byRule.values()].flat().length
  const title = printable(`${agent} is kept from ${blocked} of ${count(paths.length, 'page')} under ${origin}${base}`)
  if (byRule.size === 0) return title
  const rows = [...byRule]
    .sort(([, a], [, b]) => b.length - a.length)
    .slice(0, MOST_ROWS)
    .map(([rule, own]) => {
      // One example from each top folder, so that a stray one shows.
      const byFolder = groupBy(own, (path) => path.slice(base.length).split('/')[0])
      const examples = [...byFolder.values()].slice(0, MOST_EXAMPLES).map(([first]) => first)
      return [ruleText(rule), String(own.length).padStart(5), listSome(examples, MOST_EXAMPLES)]
    })
  const rest = byRule.size > MOST_ROWS ? `\n  …and ${count(byRule.size - MOST_ROWS, 'rule')} more` : ''
  return `${title}\n\n${table([heading('Rule', 'Pages', 'Examples'), ...rows], '  ')}${rest}`
}
