// The patterns of robots.txt as regular expressions, for the path that Next matches its header rules against.
import { finalSlashForms } from '@robotsmith/core/protocol'

export const escaped = (text: string): string => text.replace(/[^\w/%-]/g, '\\$&')

/** Under `i18n`, Next puts the default locale into a path that has none before it matches, and that must not count. */
export function expressionsOf(pattern: string, basePath: string, defaultLocale?: string): string[] {
  const isInBase = pattern.startsWith(`${basePath}/`) || pattern === `${basePath}$` || pattern.startsWith('*')
  if (!defaultLocale || !isInBase || !/[^/*]/.test(pattern)) return [expressionOf(pattern)]
  const prefix = `${basePath}/${defaultLocale}`
  const rest = pattern.startsWith('*') ? pattern : pattern.slice(basePath.length)
  // The home page becomes /en, or /en/ with trailingSlash.
  const rests = rest === '/$' ? ['$', rest] : [rest]
  return [
    `(?!${escaped(prefix.slice(1))}(?:/|$))${expressionOf(pattern)}`,
    ...rests.map((each) => expressionOf(prefix + each)),
  ]
}

/** What must follow the path's first slash. Each gap ends at the first match of the text after it, so nothing backtracks. */
function expressionOf(given: string): string {
  const [pattern = given, hasOptionalSlash] = finalSlashForms(given)
  const isAnchored = pattern.endsWith('$')
  const [head = '', ...parts] = (isAnchored ? pattern.slice(0, -1) : pattern).split(/\*+/).map(escaped)
  const gaps = parts.map((part, index) => {
    // The slash that the source has taken may be the one that the pattern wants.
    const text = index === 0 && !head && part.startsWith('/') ? `(?<=/)${part.slice(1)}` : part
    return index === parts.length - 1 ? `.*${text}` : `(?:(?!${text}).)*${text}`
  })
  return head.slice(1) + gaps.join('') + (hasOptionalSlash ? '/?$' : isAnchored ? '$' : '')
}
