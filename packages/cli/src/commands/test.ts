import { groupBy } from '@robotsmith/core/collections'
import { readName } from '@robotsmith/core/config'
import { expand } from '@robotsmith/core/crawlers'
import { count, listSome, printable, quote } from '@robotsmith/core/diagnostics'
import { explainAgent } from '@robotsmith/core/generate'
import { isPathOrUrl, read, ruleText } from '@robotsmith/core/protocol'
import { type Answer, hostIn } from '@robotsmith/kit/dev/answers'
import { type Command, UsageError } from '../command.js'
import { readInput } from '../input.js'
import { answersOfConfig, type TestedHost } from '../project/hosts.js'
import { type Cell, print, printJson, table, tell } from '../terminal.js'

interface Result extends Answer {
  userAgent: string
  crawler: string | null
  url: string
  /** Left out for `--file`. */
  environment?: { name: string; source: string }
}

export const command: Command = {
  takes: '<url…>',
  arity: [1, Number.POSITIVE_INFINITY],
  about: 'Say whether a crawler may fetch each URL, which line decides, and what its indexing rules are.',
  options: ['agent', 'file', 'env', 'config', 'json'],
  example: '/basket/7 --agent GPTBot',
  async run(args, options) {
    const urls = args.map((url) => url.trim())
    const stray = urls.find((url) => !isPathOrUrl(url))
    if (stray !== undefined)
      throw new UsageError(`${quote(stray)} is neither a path nor a URL. Start it with "/" or "https://".`)
    if (options.file && (options.env || options.config))
      throw new UsageError('--file takes the place of the config, so --env and --config would do nothing.')
    const agents = (options.agent ?? ['Googlebot']).map(readAgent)

    const hosts = [...new Set(urls.map(hostIn))]
    const sites = options.file ? await answersOfFile(options.file, hosts) : await answersOfConfig(options, hosts)
    const resultsOf = (userAgent: string): Result[] =>
      urls.map((url) => {
        const { reading, answer, decision } = sites.get(hostIn(url)) as TestedHost
        const { crawler = null } = explainAgent(reading, userAgent)
        const environment = decision && { name: decision.name, source: decision.source }
        return { userAgent, crawler, url, ...answer(userAgent, url), environment }
      })

    const isOneFile = new Set([...sites.values()].map(({ text }) => text)).size === 1
    for (const [host, { reading }] of [...sites].filter(([, { fault }]) => !fault).slice(0, isOneFile ? 1 : undefined))
      for (const agent of agents.filter((each) => !each.startsWith('@')))
        tell(printable(`${host && !isOneFile ? `On ${host}, ` : ''}${explainAgent(reading, agent).account}`))
    if (options.json)
      printJson(
        agents
          .flatMap(expand)
          .flatMap(resultsOf)
          .map(({ origin, ...result }) => result),
      )
    else print(table(agents.flatMap((agent) => rowsOf(agent, expand(agent).flatMap(resultsOf)))))
    return 0
  },
}

async function answersOfFile(
  source: string,
  hosts: (string | undefined)[],
): Promise<Map<string | undefined, TestedHost>> {
  const reading = read((await readInput(source)).text)
  const site: TestedHost = { reading, answer: (userAgent, url) => ({ ...reading.match(userAgent, url), indexing: [] }) }
  return new Map(hosts.map((host) => [host, site]))
}

function reasonFor({ rule, origin, status }: Result): string {
  if (status) return `robots.txt answers ${status}`
  return rule ? `line ${rule.line}: ${ruleText(rule)}${origin ? `  (from ${origin})` : ''}` : 'no rule matches'
}

/** One row for each answer that a crawler gets, or that several of a selector's crawlers share. */
function rowsOf(agent: string, results: Result[]): Cell[][] {
  const byAnswer = groupBy(results, (result) => JSON.stringify([result.url, reasonFor(result), result.indexing]))
  return [...byAnswer.values()].map((alike) => {
    const [first] = alike
    const names = [...new Set(alike.map(({ crawler, userAgent }) => crawler ?? userAgent))]
    const isWholeSelector = agent.startsWith('@') && names.length === expand(agent).length
    return [
      first.allowed ? { text: 'allowed', style: 'green' } : { text: 'blocked', style: 'red' },
      isWholeSelector ? `${agent} (${count(names.length, 'crawler')})` : listSome(names),
      first.url,
      { text: reasonFor(first), style: 'dim' },
      first.indexing.join(', '),
    ]
  })
}

function readAgent(given: string): string {
  const name = given.trim()
  if (!name.startsWith('@')) return name
  const selector = readName(given)
  if (typeof selector !== 'string') throw new UsageError(`${selector.message} ${selector.hint}`)
  return selector
}
