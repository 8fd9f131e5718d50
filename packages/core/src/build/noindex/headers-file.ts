import { simplify } from '../../protocol/pattern.js'

const HEADER = '  X-Robots-Tag: noindex'

/** Cloudflare ignores the rules after this many. */
export const MOST_HEADER_RULES = 100

const isPatternLine = (line: string): boolean => /^\s*(\/|https:\/\/)/.test(line)

export const countRules = (text: string): number => text.split('\n').filter(isPatternLine).length

/** A robots.txt pattern as a `_headers` one, where Netlify and Cloudflare can both say it: one star, no query. */
export function headersPattern(pattern: string): string | undefined {
  const simple = simplify(pattern)
  const whole = (simple.endsWith('$') ? simple.slice(0, -1) : `${simple}*`).replace(/^\*(?!\/)/, '/*')
  return /^\/[^*?:]*\*?[^*?:]*$/.test(whole) ? whole : undefined
}

/**
 * Adds the header for each pattern. On Cloudflare a second block for a pattern replaces the first, so the header
 * joins the block that is there.
 */
export function withNoindexHeaders(text: string, patterns: Iterable<string>): string {
  const lineEnd = text.includes('\r\n') ? '\r\n' : '\n'
  const lines = text.trim() ? text.trimEnd().split(/\r?\n/) : []
  const blocks = new Map(lines.flatMap((line, index) => (isPatternLine(line.trim()) ? [[line.trim(), index]] : [])))
  const added: string[] = []
  for (const pattern of new Set(patterns)) {
    const at = blocks.get(pattern)
    if (at === undefined) added.push(pattern, HEADER)
    else if (lines[at + 1] !== HEADER) lines[at] += lineEnd + HEADER
  }
  return [...lines, ...added, ''].join(lineEnd)
}

/** The patterns, in robots.txt's language, for which a `_headers` file sends a noindex. */
export function noindexInHeaders(text: string): string[] {
  let block = ''
  return text.split('\n').flatMap((written) => {
    const line = written.trim()
    if (isPatternLine(line)) block = line
    // A block for a host is usually for previews, not for the site itself.
    return block.startsWith('/') && /^x-robots-tag:.*\bnoindex\b/i.test(line) ? `${block.replace(/:\w+/g, '*')}$` : []
  })
}
