import { crawlerInHeader, endOfDevice } from '../crawlers/header.js'
import { findCrawler } from '../crawlers/registry.js'

export const MAIN_ENGINES = ['Googlebot', 'bingbot', 'DuckDuckBot', 'Applebot']

/** A name that every crawler reads whole, as most are. */
const PLAIN_NAME = /^[A-Za-z_-]+$/

const isWildcard = (name: string): boolean => /^\*(\s|$)/.test(name)

/** Google reads a name up to its first character that is no letter, `_` or `-` (RFC 9309 §2.2.1). */
export const cutName = (name: string): string => /^[A-Za-z_-]*/.exec(name)?.[0] ?? ''

/** A name such as `MJ12bot`, which its own crawler reads whole although Google cuts it. */
export function wholeName(name: string): string | undefined {
  const whole = (name.split('/', 1)[0] ?? '').trim()
  const isOneName = /[\d. ]/.test(whole) && !/^@|[,;:|*\p{Cc}\u2028\u2029]/u.test(whole)
  return isOneName && !findCrawler(cutName(whole)) ? whole : undefined
}

/** The names under which crawlers find a `User-agent` line, the intended one first. */
export function namesOf(value: string): string[] {
  if (value === '*' || PLAIN_NAME.test(value)) return [value]
  if (isWildcard(value)) return ['*']
  return [wholeName(value), cutName(value)].filter((name): name is string => Boolean(name))
}

/**
 * The lower-case token of a crawler, given its name or its whole User-Agent header.
 * `isNamed` tells the names that a file means, so `ai2bot` and not the `ai` that Google cuts it to.
 */
export function tokenOf(userAgent: string, isNamed: (token: string) => boolean): string {
  const given = userAgent.trim().toLowerCase()
  if (!/[/(;\d]/.test(given) || isNamed(given)) return given
  // Nearly every header starts with "Mozilla", which names no crawler. Known names are left to crawlerInHeader.
  const isOtherCrawler = (word: string): boolean => word !== 'mozilla' && !findCrawler(word) && isNamed(word)
  const product = (given.split(/[/(;]/, 1)[0] ?? '').trim()
  if (isOtherCrawler(product)) return product

  const known = crawlerInHeader(given)
  const knownToken = known && (isNamed(known.name) ? known.name : known.crawler.token.toLowerCase())
  if (knownToken && !known.isLikeness) return knownToken
  if (!/[/(]/.test(given)) return knownToken ?? given
  return wordsOf(given).find(isOtherCrawler) ?? knownToken ?? '*'
}

/** The words and phrases of a header that may be a crawler's name. */
function wordsOf(header: string): string[] {
  const deviceEnd = endOfDevice(header)
  // Among a device's details, only a name with a version is a product.
  const products = header
    .slice(0, deviceEnd)
    .split(/[ ;(]/)
    .filter((word) => word.includes('/'))
  return [...products, header.slice(deviceEnd)]
    .join(';')
    .replace(/https?:\/\/[^\s;)]*/g, '')
    .split(/[;(),/]/)
    .flatMap((part) => [part.trim(), ...part.split(' ')])
}
