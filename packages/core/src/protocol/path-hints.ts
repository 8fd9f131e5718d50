// People paste a hint as it stands, so none of these offers a path that matches the home page.
import { quote } from '../diagnostics/text.js'
import { pathOf } from './encoding.js'

/** Whether a pattern matches `/`, as one for the whole site does. */
export const matchesHome = (pattern: string): boolean => /^(?=[/*])\**(\/\**)?\$?$/.test(pattern)

export const DOLLAR_HINT = 'Write "/*$*" for URLs with a dollar sign. Otherwise list the paths that you mean.'

const NAME_THE_PATHS = 'List the paths that you mean, such as "/drafts/".'

export function fullUrlHint(url: string): string {
  const path = pathOf(url)
  return matchesHome(path)
    ? "Remove it: a rule can't name a host, and each host has its own robots.txt."
    : `If that URL is on this site, write ${quote(path)}. Another host needs its own robots.txt.`
}

/** The pattern for one URL. A query often holds a version, so any query will do. */
export const exactly = (path: string): string => (path.includes('?') ? path.replace(/\?.*/, '?') : `${path}$`)

/** How to open what a disallow blocks by accident. An allow is offered only where it wins, and leaves the rule a use. */
export function reopenHint(disallowed: string, patterns: string[]): string {
  const isEnough = patterns.every((pattern) => pattern.length > disallowed.length && !matchesHome(pattern))
  return isEnough
    ? `Keep the rule, and allow ${patterns.map((pattern) => quote(pattern)).join(' and ')} beside it.`
    : 'Narrow the rule, so that it matches only the URLs that you want to keep crawlers from.'
}

export function noindexUrlHint(url: string): string {
  const path = pathOf(url)
  const forCopy = 'To keep a copy of the site out of search results, list its host name under mirrors instead.'
  return matchesHome(path) ? forCopy : `If that URL is on this site, write ${quote(path)}. ${forCopy}`
}

export function relativePathHint(written: string): string {
  if (written.startsWith('!'))
    return 'A "!" makes no exception. Remove this path, and list it without the "!" under allow, or under except in an indexing rule.'
  const path = written.replace(/^\.\/+/, '')
  if (matchesHome(`/${path}`)) return NAME_THE_PATHS
  return `Write ${quote(`/${path}`)}, or ${quote(`/*${path}`)} to match it anywhere.`
}
