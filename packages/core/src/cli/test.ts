import { readName } from '../config/names.js'
import { expand } from '../crawlers/registry.js'
import { printable, quote } from '../diagnostics/text.js'
import { explainAgent } from '../generate/explain.js'
import { directivesFor, indexingFinder } from '../generate/indexing.js'
import { isPathOrUrl } from '../protocol/encoding.js'
import { read } from '../protocol/parse.js'
import { ruleText } from '../protocol/pattern.js'
import { type Command, UsageError } from './command.js'
import { fromConfig } from './config-file.js'
import { readInput } from './input.js'
import { type Cell, print, printJson, table, tell } from './terminal.js'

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
    const agents = (options.agent ?? ['Googlebot']).flatMap(agentsOf)

    const made = options.file ? undefined : await fromConfig(options)
    if (made) tell(`Using the file for ${quote(made.decision.name)} (${made.decision.source}).`)
    const file = read(made?.file.text ?? (await readInput(options.file ?? '')).text)
    const rulesFor = indexingFinder(made?.file.environment ?? { indexing: [] })
    const results = agents.flatMap((userAgent) => {
      const { crawler = null, token, account } = explainAgent(file, userAgent)
      tell(printable(account))
      return urls.map((url) => ({
        userAgent,
        crawler,
        url,
        ...file.match(userAgent, url),
        indexing: directivesFor(rulesFor(token, url)),
      }))
    })

    const rows = results.map(({ userAgent, crawler, url, allowed, rule, indexing }): Cell[] => {
      const origin = rule && made?.file.placeOfLine(rule.line, crawler ?? userAgent)
      const why = rule ? `line ${rule.line}: ${ruleText(rule)}${origin ? `  (from ${origin})` : ''}` : 'no rule matches'
      return [
        allowed ? { text: 'allowed', style: 'green' } : { text: 'blocked', style: 'red' },
        crawler ?? userAgent,
        url,
        { text: why, style: 'dim' },
        indexing.join(', '),
      ]
    })
    if (options.json) printJson(results)
    else print(table(rows))
    return 0
  },
}

function agentsOf(given: string): string[] {
  const name = given.trim()
  if (!name.startsWith('@')) return [name]
  const selector = readName(given)
  if (typeof selector !== 'string') throw new UsageError(`${selector.message} ${selector.hint}`)
  return expand(selector)
}
