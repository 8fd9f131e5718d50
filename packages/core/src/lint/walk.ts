import { isNew } from '../collections.js'
import { namesOf } from '../protocol/agents.js'
import type { CrawlerRules, Directive, Reading, Rule } from '../protocol/parse.js'
import { indexRules } from '../protocol/pattern-index.js'

/** Crawlers that each combine the same large group with another would make the work quadratic. */
const MOST_RULES_VISITED = 500_000

export const rulesIn = (file: Reading): Rule[] => ([] as Rule[]).concat(...file.groups.map(({ rules }) => rules))

export function directivesNamed(file: Reading, ...keys: string[]): Directive[] {
  const all = [...file.directives, ...file.groups.flatMap(({ directives }) => directives)]
  return all.filter(({ key }) => keys.includes(key.toLowerCase()))
}

/** Each set of rules that some crawler obeys, with the first name that leads to it. */
export function* distinctCrawlerRules(file: Reading): Generator<{ name: string; line: number; obeyed: CrawlerRules }> {
  const seen = new Set<CrawlerRules>()
  const names = new Set<string>()
  let visited = 0
  for (const { userAgents } of file.groups)
    for (const { name: written, line } of userAgents) {
      const [name] = namesOf(written)
      if (!name || !isNew(names, name.toLowerCase())) continue
      const obeyed = file.obeyedBy(name)
      if (!isNew(seen, obeyed)) continue
      yield { name, line, obeyed }
      visited += obeyed.rules.length
      if (visited > MOST_RULES_VISITED) return
    }
}

/** The rule that decides each of a few paths. Indexing only the rules that could match them is far quicker. */
export function decidingRules({ rules }: CrawlerRules, paths: string[]): (Rule | undefined)[] {
  if (paths.length === 0) return []
  const text = paths.join('\n')
  const seconds = new Set(paths.map((path) => path[1]))
  const mayMatch = ({ type, pattern }: Rule): boolean => {
    const second = pattern[1]
    if (second === '*' || second === '$' || pattern[0] === '*') {
      const last = pattern.slice(pattern.lastIndexOf('*') + 1, pattern.endsWith('$') ? -1 : undefined)
      return text.includes(last) || pattern.includes('/index.htm')
    }
    return second === undefined || seconds.has(second) || (type === 'allow' && pattern.startsWith('/index.htm'))
  }
  const index = indexRules(rules.filter(mayMatch))
  return paths.map((path) => index.find(path))
}
