import { codeAt } from './characters.js'
import { cutToBytes, MAX_LINE_BYTES } from './limits.js'

type DirectiveKind = 'user-agent' | 'allow' | 'disallow' | 'sitemap' | 'other'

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
export function kindOfKey(key: string): DirectiveKind {
  // Nearly every line has one of these spellings, which are quicker to compare than to match.
  if (key === 'Disallow') return 'disallow'
  if (key === 'Allow') return 'allow'
  if (key === 'User-agent') return 'user-agent'
  if (/^(diss?all?ow|diasllow|disallaw)/i.test(key)) return 'disallow'
  if (/^allow/i.test(key)) return 'allow'
  if (/^user[- ]?agent/i.test(key)) return 'user-agent'
  return /^site-?map/i.test(key) ? 'sitemap' : 'other'
}

/** Calls `visit` for each line that isn't blank. */
export function readLines(file: string, visit: (line: Line) => void): void {
  const hasNul = file.includes('\0')
  let feed = -1
  let carriageReturn = -1
  for (let start = codeAt(file, 0) === 0xfeff ? 1 : 0, number = 1; start < file.length; number++) {
    if (feed < start) feed = indexOrEnd(file, '\n', start)
    if (carriageReturn < start) carriageReturn = indexOrEnd(file, '\r', start)
    const end = Math.min(feed, carriageReturn)
    const line = end > start ? splitLine(file.slice(start, end), number, hasNul) : undefined
    if (line) visit(line)
    start = feed === end + 1 ? end + 2 : end + 1
  }
}

function indexOrEnd(text: string, char: string, from = 0): number {
  const at = text.indexOf(char, from)
  return at < 0 ? text.length : at
}

export function splitLine(text: string, number: number, mayHaveNul = true): Line | undefined {
  // Google's parser holds a line in a C string of fixed size.
  const cut = cutToBytes(text, MAX_LINE_BYTES)
  const read = mayHaveNul ? cut.slice(0, indexOrEnd(cut, '\0')) : cut
  const hash = read.indexOf('#')
  const end = hash < 0 ? read.length : hash
  const comment = hash < 0 ? undefined : read.slice(hash + 1)
  const colon = read.indexOf(':')
  const hasColon = colon >= 0 && colon < end
  const key = trim(read, 0, hasColon ? colon : end)
  const line: Line = { number, text, kind: 'unreadable', key, value: '', hasColon, comment }
  if (hasColon) {
    line.value = trim(read, colon + 1, end)
    if (key) line.kind = kindOfKey(key)
  } else if (key) {
    // Exactly two words need no colon.
    const [, first, second] = /^([^ \t]+)[ \t]+([^ \t]+)$/.exec(key) ?? []
    if (first && second) return { ...line, kind: kindOfKey(first), key: first, value: trim(second, 0, second.length) }
  } else if (comment === undefined) return undefined
  else line.kind = 'comment'
  return line
}

// ASCII only: to a crawler, a no-break space is part of the path.
const isSpace = (code: number): boolean => code === 32 || (code >= 9 && code <= 13)

function trim(text: string, from: number, to: number): string {
  let start = from
  let end = to
  while (start < end && isSpace(codeAt(text, start))) start++
  while (end > start && isSpace(codeAt(text, end - 1))) end--
  return text.slice(start, end)
}
