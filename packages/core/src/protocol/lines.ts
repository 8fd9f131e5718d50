import { cutToBytes, MAX_LINE_BYTES } from './limits.js'

export type DirectiveKind = 'user-agent' | 'allow' | 'disallow' | 'sitemap' | 'other'

/** A line that isn't blank, split as Google's parser splits it. */
export interface Line {
  number: number
  text: string
  kind: DirectiveKind | 'comment' | 'unreadable'
  key: string
  value: string
  hasColon: boolean
  /** What follows `#`. */
  comment: string | undefined
}

export const isRule = ({ kind }: Line): boolean => kind === 'allow' || kind === 'disallow'

/** Google matches keys by their start, in any case, and forgives these typos. */
export function kindOf(key: string): DirectiveKind {
  if (key === 'Disallow' || /^(diss?all?ow|diasllow|disallaw)/i.test(key)) return 'disallow'
  if (/^allow/i.test(key)) return 'allow'
  if (/^user[- ]?agent/i.test(key)) return 'user-agent'
  return /^site-?map/i.test(key) ? 'sitemap' : 'other'
}

/** Calls `visit` for each line that isn't blank. */
export function readLines(file: string, visit: (line: Line) => void): void {
  const text = file.includes('\r') ? file.replace(/\r\n?/g, '\n') : file
  for (let start = text.charCodeAt(0) === 0xfeff ? 1 : 0, number = 1; start < text.length; number++) {
    const found = text.indexOf('\n', start)
    const end = found < 0 ? text.length : found
    const line = end > start ? splitLine(text.slice(start, end), number) : undefined
    if (line) visit(line)
    start = end + 1
  }
}

export function splitLine(text: string, number: number): Line | undefined {
  // Google's parser holds a line in a C string of fixed size.
  const read = before(cutToBytes(text, MAX_LINE_BYTES), '\0')
  const code = before(read, '#')
  const comment = code.length < read.length ? read.slice(code.length + 1) : undefined
  const colon = code.indexOf(':')
  const hasColon = colon >= 0
  const key = trim(code, 0, hasColon ? colon : code.length)
  const line: Line = { number, text, kind: 'unreadable', key, value: '', hasColon, comment }
  if (hasColon) {
    line.value = trim(code, colon + 1, code.length)
    if (key) line.kind = kindOf(key)
  } else if (key) {
    // Exactly two words need no colon.
    const [, first, second] = /^([^ \t]+)[ \t]+([^ \t]+)$/.exec(key) ?? []
    if (first && second) return { ...line, kind: kindOf(first), key: first, value: trim(second, 0, second.length) }
  } else if (comment === undefined) return undefined
  else line.kind = 'comment'
  return line
}

function before(text: string, char: string): string {
  const at = text.indexOf(char)
  return at < 0 ? text : text.slice(0, at)
}

// ASCII only: to a crawler, a no-break space is part of the path.
const isSpace = (code: number): boolean => code === 32 || (code >= 9 && code <= 13)

function trim(text: string, from: number, to: number): string {
  let start = from
  let end = to
  while (start < end && isSpace(text.charCodeAt(start))) start++
  while (end > start && isSpace(text.charCodeAt(end - 1))) end--
  return text.slice(start, end)
}
