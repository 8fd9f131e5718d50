import { encodePattern, webUrl } from './encoding.js'

/** Keys that some crawler reads, or that have a lint rule of their own. */
export const KNOWN_KEYS = [
  'User-agent',
  'Disallow',
  'Allow',
  'Sitemap',
  'Crawl-delay',
  'Request-rate',
  'Visit-time',
  'Clean-param',
  'Content-Signal',
  'Content-Usage',
  'License',
  'Host',
  'Noindex',
  'Nofollow',
]

/** A known key in its usual spelling, given in any case. */
export const knownKey = (key: string): string | undefined =>
  KNOWN_KEYS.find((known) => known.toLowerCase() === key.toLowerCase())

const YES_NO = ['yes', 'no']
export const SIGNAL_VALUES = new Map([
  ['search', YES_NO],
  ['ai-input', YES_NO],
  ['ai-train', YES_NO],
  ['use', ['immediate', 'reference', 'full']],
])
export const USAGE_VALUES = new Map(['train-ai', 'ai-use', 'search'].map((key) => [key, ['y', 'n']]))

export const isDelay = (value: string): boolean => /^(\d+(\.\d*)?|\.\d+)$/.test(value)

/** The path that a Content-Signal or Content-Usage starts with, or `''`. */
export const listPath = (value: string): string => /^\/\S*/.exec(value)?.[0] ?? ''

/** The `key=value` items of a Content-Signal or Content-Usage, after its optional path. */
export function listItems(value: string): [string, string][] {
  return value
    .slice(listPath(value).length)
    .split(',')
    .map((item) => {
      const [key = '', ...rest] = item.split('=')
      return [key.trim(), rest.join('=').trim()]
    })
}

/** A directive's line in one spelling for all that mean the same. */
export function canonicalLine(key: string, value: string): string {
  const name = knownKey(key) ?? key.toLowerCase()
  if (name === 'Crawl-delay' && isDelay(value)) return `${name}: ${Number(value)}`
  if (name === 'Sitemap' || name === 'License') return `${name}: ${webUrl(value)?.href ?? value}`
  if (!name.startsWith('Content-')) return `${name}: ${value.replace(/\s+/g, ' ')}`
  const path = encodePattern(listPath(value))
  const items = listItems(value).map((item) =>
    name === 'Content-Signal' ? item.join('=').toLowerCase() : item.join('='),
  )
  return `${name}: ${path ? `${path} ` : ''}${items.sort().join(', ')}`
}
