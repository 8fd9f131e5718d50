// Which requests get 403: those that name an enforced crawler, for a URL that robots.txt blocks for it.
import { groupBy } from '@robotsmith/core/collections'
import { CRAWLER_WORD, findCrawler } from '@robotsmith/core/crawlers'
import { type BareRule, impliedFolder, priorityOf, read } from '@robotsmith/core/protocol'
import type { Case, Lookup, RefusedCrawlers, Served } from './program.js'
import { ROBOTS_TXT, regexForText, urlRegex } from './regex.js'

export function refusalsOf(text: string, names: string[]): RefusedCrawlers[] {
  // Every browser's header starts with one of these.
  const crawlers = names.filter((name) => name !== 'mozilla' && name !== 'opera')
  const namesByRules = groupBy(crawlers, read(text).obeyedBy)
  return [...namesByRules].map(([{ rules }, alike]) => [agentRegex(alike), urlCases(rules)])
}

function urlCases(rules: BareRule[]): Case[] {
  const folders = rules.flatMap((rule) => impliedFolder(rule) ?? [])
  const cases = [...rules, ...folders.map((pattern): BareRule => ({ type: 'allow', pattern }))]
    .sort((a, b) => priorityOf(b) - priorityOf(a))
    .map(({ type, pattern }): Case => [urlRegex(pattern, true), type === 'allow' ? '' : 'yes'])
  return [[ROBOTS_TXT, ''], ...cases]
}

/** Where no browser has the name of its app or its phone. */
const AS_SENDER = '|.*compatible[;,] *(?:yahoo. )?|.*agent[/-]'
/** The first comment is left out, since a phone's model can have any name. */
const AS_WORD = `${AS_SENDER}|(?:[^(]*|[^)]*(?:\\)|compatible).*)[ ;,(]`

function agentRegex(names: string[]): string {
  const isOnlyCrawlers = (name: string): boolean => (findCrawler(name) ? CRAWLER_WORD : /bot|spider|crawl/).test(name)
  const after = (place: string, some: string[]): string[] =>
    some.length > 0 ? [`(?:${place})(?:${some.map(regexForText).join('|')})`] : []
  const others = names.filter((name) => !isOnlyCrawlers(name))
  return `(?i:${[...after(AS_WORD, names.filter(isOnlyCrawlers)), ...after(AS_SENDER, others)].join('|')})(?:$|[ /;,()])`
}

/** The last of them, if there are any, is `<refused>`. */
export function refusalLookups(all: Served[]): Lookup[] {
  const groups: Case[] = []
  const blocked: Case[] = []
  for (const { key, refusals } of all)
    for (const [agents, urls] of refusals) {
      const group = `group${groups.length + 1}`
      groups.push([`^${key} ${agents}`, group])
      for (const [url, value] of urls) blocked.push([`^${group} ${url}`, value])
    }
  if (groups.length === 0) return []
  return [
    ['crawlers', '<environment> <agent>', groups],
    ['refused', '<crawlers> <url>', blocked],
  ]
}
