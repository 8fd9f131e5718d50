import { findCrawler } from '../crawlers/registry.js'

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
  if (isWildcard(value)) return ['*']
  return [wholeName(value), cutName(value)].filter((name): name is string => Boolean(name))
}

/** The lower-case token of a crawler, given its name or its whole User-Agent header. */
export function tokenOf(userAgent: string, isNamed: (token: string) => boolean): string {
  const given = userAgent.trim().toLowerCase()
  if (!/[/(]/.test(given)) return given
  const words = given
    .replace(/https?:\/\/[^\s;)]*/g, '')
    .split(/[;(),/]/)
    .flatMap((part) => [part.trim(), ...part.split(' ')])
  // Nearly every header starts with "Mozilla", which names no crawler.
  return words.find(findCrawler) ?? words.find((word) => word !== 'mozilla' && isNamed(word)) ?? cutName(given)
}
