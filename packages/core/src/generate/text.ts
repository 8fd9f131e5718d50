import type { ConfigRule } from '../config/rule-layers.js'
import type { Environment } from '../config/validate.js'
import type { Placed } from '../config/values.js'
import { splitLine } from '../protocol/lines.js'
import { Reader, type Reading } from '../protocol/parse.js'
import { ruleText } from '../protocol/pattern.js'
import { commentLines, firstMatchOrder } from '../protocol/write.js'
import type { OutputGroup } from './groups.js'
import { type PlaceOfLine, placeFinder } from './places.js'

export interface Written {
  text: string
  /** What `read(text)` gives, without the cost of splitting each rule's line again. */
  reading: Reading
  placeOfLine: PlaceOfLine
}

const ABOUT_ACCESS = {
  public: '',
  closed: 'This deployment is not production, and is closed to crawlers.',
  noindex: 'This deployment is not production. Search engines may crawl it, to find every page noindex.',
}

export function writeText(environment: Environment, groups: OutputGroup[], sitemaps: Placed[]): Written {
  const lines: string[] = []
  const origins: (Placed | ConfigRule | undefined)[] = []
  const starts: [number, OutputGroup][] = []
  const reader = new Reader()
  const put = (text: string, origin?: Placed): void => {
    origins.push(origin)
    const line = splitLine(text, lines.push(text))
    if (line) reader.addLine(line)
  }
  const putRule = (rule: ConfigRule): void => {
    origins.push(rule)
    reader.addRule({ type: rule.type, pattern: rule.pattern, line: lines.push(ruleText(rule)) })
  }
  const putAll = (key: string, items: Placed[] = []): void => {
    for (const item of items) put(key + item.value, item)
  }
  const comment = (text = ''): void => {
    for (const line of commentLines(text)) put(line)
  }
  const endSection = (): void => {
    if (lines.at(-1)) put('')
  }

  comment(environment.comment)
  comment(ABOUT_ACCESS[environment.access])
  endSection()
  // Above the first group, a licence is global on every reading of RSL.
  putAll('License: ', environment.licenses)
  endSection()
  for (const group of groups) {
    starts.push([lines.length + 1, group])
    for (const text of group.comments) comment(text)
    putAll('User-agent: ', group.names)
    putAll('', group.directives)
    rulesToWrite(group).forEach(putRule)
    endSection()
  }
  putAll('Clean-param: ', environment.cleanParams)
  putAll('Sitemap: ', sitemaps)
  endSection()

  return {
    text: lines.join('\n'),
    reading: reader.finish(),
    placeOfLine: placeFinder(environment, origins, starts),
  }
}

function rulesToWrite({ names, rules }: OutputGroup): ConfigRule[] {
  // A group without a rule would merge into the next.
  if (rules.length === 0) return [{ type: 'allow', pattern: '/', list: '' }]
  const closing = names[0]?.value === '*' && rules.find(({ type, pattern }) => type === 'disallow' && pattern === '/')
  // Cloudflare may prepend "Allow: /", which wins the tie with "Disallow: /" and loses to "Disallow: /*".
  const isReinforced =
    closing && !rules.some(({ type, pattern }) => (type === 'allow' ? pattern.length === 1 : pattern === '/*'))
  return firstMatchOrder(isReinforced ? [...rules, { ...closing, pattern: '/*' }] : rules)
}
