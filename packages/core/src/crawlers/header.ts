import type { CrawlerFacts } from './crawler.js'
import { crawlers, findCrawler } from './registry.js'

/** A known crawler's name in a User-Agent header. */
export interface Mention {
  crawler: CrawlerFacts
  /** The name as the header has it, in lower case. It may be a variant, such as `duckduckbot-https`. */
  name: string
  /** Whether the header only says that it is like this crawler. */
  isLikeness: boolean
}

/** What only a crawler's name has. Any other name, such as Yeti or WhatsApp, may be a phone's or an app's too. */
export const CRAWLER_WORD = /bot|spider|crawler|preview|google|facebook|[-_\d]/
const BROWSER = /mozilla|webkit|opera/

// These are tried at one place in the header: the start of a name, or its end.
// Daum's name follows "(compatible; MSIE or Firefox mutant;)".
const AFTER_COMPATIBLE = /(?<=compatible[;,][ +]{0,2}(?:yahoo! )?|firefox mutant;[^()]{0,40}\) )/y
// Amazon's agents add "Agent/AmazonBuyForMe" or "Agent-NovaAct" to a browser's header.
const AFTER_AGENT = /(?<=agent[/-])/y
const AFTER_LIKE = /(?<=\b(?:like|compatible with|based on) )/y
const BEFORE_VERSION = /\/v?\d/y
const BEFORE_ADDRESS = /(?:\/[\w.]{1,20})?[ ;(]{1,3}\+https?:/y

function isAt(pattern: RegExp, header: string, index: number): boolean {
  pattern.lastIndex = index
  return pattern.test(header)
}

let knownNames: RegExp | undefined

/** Matches a known name, with any suffix after a hyphen, as a word of its own: not in a URL or an email address. */
function knownNamesPattern(): RegExp {
  const names = crawlers.map(({ token }) => token.toLowerCase().replaceAll('.', '\\.'))
  const longestFirst = names.sort((a, b) => b.length - a.length).join('|')
  return new RegExp(`(?:^|[ \\t;,()'"+[])(?:agent[/-])?(${longestFirst})(-[\\w-]*)?(?![\\w@-]|\\.\\w)`, 'g')
}

/** The known crawler that sent a header. Its own name comes before one that it says it is like. */
export function crawlerInHeader(userAgentHeader: string | null | undefined): Mention | undefined {
  if (!userAgentHeader) return undefined
  const header = userAgentHeader.trim().toLowerCase()
  knownNames ??= knownNamesPattern()
  knownNames.lastIndex = 0
  let likeness: Mention | undefined
  let deviceEnd: number | undefined
  for (let found = knownNames.exec(header); found; found = knownNames.exec(header)) {
    const token = found[1] as string
    const crawler = findCrawler(token) as CrawlerFacts
    const name = token + (found[2] ?? '')
    const end = knownNames.lastIndex
    const start = end - name.length
    const mention = { crawler, name, isLikeness: false }
    if (isAt(AFTER_COMPATIBLE, header, start) || isAt(AFTER_AGENT, header, start)) return mention

    if (!CRAWLER_WORD.test(token)) {
      if (start === 0 ? isOwnProduct(header, mention) : isAt(BEFORE_ADDRESS, header, end)) return mention
    } else if (start === 0) return mention
    else if (isAt(AFTER_LIKE, header, start)) likeness ??= { ...mention, isLikeness: true }
    else {
      deviceEnd ??= endOfDevice(header)
      if (start >= deviceEnd || isAt(BEFORE_VERSION, header, end) || isAt(BEFORE_ADDRESS, header, end)) return mention
    }
  }
  return likeness
}

/** Whether a header that starts with a name such as Yandex is from the crawler, and not from an app of that name. */
function isOwnProduct(header: string, { crawler, name }: Mention): boolean {
  const rest = header.slice(name.length)
  if (BROWSER.test(rest)) return false
  if (/^(?:[/ ]v?\d\S*)?$|https?:|\(compatible/.test(rest)) return true
  // A messenger's app fetches link previews itself.
  return crawler.purpose === 'social' && rest.startsWith('/')
}

/** Where the first comment ends, if it describes an Android device, whose model can have any name. Otherwise 0. */
export function endOfDevice(header: string): number {
  const end = header.indexOf(')') + 1
  return header.slice(0, end).includes('android') ? end : 0
}
