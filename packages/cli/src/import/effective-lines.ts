import { addTo } from '@robotsmith/core/collections'
import { isDirectiveName, isPageDirective, readName, readPattern } from '@robotsmith/core/config'
import { closest, type Diagnostic, finding, quote } from '@robotsmith/core/diagnostics'
import {
  canMatch,
  cutName,
  encodePattern,
  isDelay,
  isDollarTrap,
  isRule,
  KNOWN_KEYS,
  type Line,
  namesOf,
  readLines,
  unreachable,
  webUrl,
} from '@robotsmith/core/protocol'

/** The lines of a file that crawlers act on, apart from the comments and the lines that they ignore. */
export interface EffectiveLines {
  /** The file as crawlers act on it, with the same line numbers. */
  kept: string
  /** The comments above the first directive. */
  header: string[]
  /** Other comments, and ignored lines, by the number of the kept line that they stand above or on. */
  notes: Map<number, string[]>
  /** Kept values as they were written, by line. */
  values: Map<number, string>
  /** The first line that has each sitemap. */
  sitemaps: Map<string, number>
  diagnostics: Diagnostic[]
}

export function effectiveLines(text: string): EffectiveLines {
  const effective: EffectiveLines = {
    kept: '',
    header: [],
    notes: new Map(),
    values: new Map(),
    sitemaps: new Map(),
    diagnostics: [],
  }
  const kept: string[] = []
  let pending: string[] = []
  /** The last kept line, and how many of the pending notes end in an ignored line below it. */
  let last = { number: 0, ignoredNotes: 0 }
  let isInHeader = true
  let isInGroup = false

  readLines(text, (line) => {
    const { number, kind, comment } = line
    if (kind === 'comment') {
      ;(isInHeader ? effective.header : pending).push((comment ?? '').replace(/^ /, '').trimEnd())
      return
    }
    isInHeader = false
    isInGroup ||= kind === 'user-agent'
    const ignored = whyIgnored(line, isInGroup)
    const value = ignored ? '' : valueAsRead(line)
    // Even an ignored name or rule starts or ends a group.
    if (!ignored || kind === 'user-agent' || isRule(line))
      kept[number - 1] = `${kind === 'other' ? line.key : kind}: ${value}`

    const shown = line.text.trim()
    const isFragment = isRule(line) && value && /^\S/.test(comment ?? '') && shown.includes(`${line.value}#`)
    if (ignored) {
      pending.push(`Ignored by crawlers: ${shown}`)
      if (kind !== 'user-agent') last.ignoredNotes = pending.length
      effective.diagnostics.push(
        finding(
          'import-skipped',
          `${quote(shown)} ${ignored}, and became a comment.`,
          'If it was meant to do something, add that to the config.',
          { line: number },
        ),
      )
      return
    }
    // A line that someone mends where it stands must not hold for the next group's crawlers.
    if (kind === 'user-agent' && last.number > 0)
      for (const note of pending.splice(0, last.ignoredNotes)) addTo(effective.notes, last.number, note)
    last = { number, ignoredNotes: 0 }
    if (value !== line.value || isFragment) {
      pending.push(`Was: ${shown}`)
      effective.diagnostics.push(
        finding(
          'import-misread',
          `Crawlers read ${quote(shown)} as ${quote(value)}, and so does the config.`,
          'If that is not what was meant, correct it in the config.',
          { line: number },
        ),
      )
    } else if (comment?.trim()) pending.push(comment.trim())
    effective.values.set(number, value)
    if (kind === 'sitemap' && !effective.sitemaps.has(value)) effective.sitemaps.set(value, number)
    if (pending.length > 0) effective.notes.set(number, pending)
    pending = []
  })
  if (pending.length > 0) effective.notes.set(Number.POSITIVE_INFINITY, pending)
  return { ...effective, kept: kept.join('\n') }
}

function valueAsRead(line: Line): string {
  if (line.kind === 'user-agent') return nameAsRead(line.value)
  // A star in place of the dollar sign keeps the rule's length, and so its rank.
  return isRule(line) && isDollarTrap(line.value) ? `${line.value.slice(0, -1)}*` : line.value
}

function nameAsRead(value: string): string {
  const [name = ''] = namesOf(value)
  return typeof readName(name) === 'string' ? name : cutName(name)
}

function whyIgnored(line: Line, isInGroup: boolean): string | undefined {
  const { kind, key, value, hasColon } = line
  if (kind === 'user-agent') return typeof readName(nameAsRead(value)) === 'string' ? undefined : 'names no crawler'
  if (/[\p{Cc}\u2028\u2029]/u.test(value.replaceAll('\t', ' ')) && !isRule(line)) return 'has a control character'
  if (kind === 'sitemap') return /\shttps?:|\t/i.test(value) ? 'is not one URL' : unreachable(webUrl(value))
  if (!isInGroup && !/^(license|clean-param)$/i.test(key) && kind !== 'unreadable') return 'is outside any group'
  if (isRule(line)) return !value || canMatch(encodePattern(value)) ? undefined : 'matches no URL'
  if (kind === 'unreadable' || !hasColon || !isDirectiveName(key) || value.startsWith('//')) return 'is not a directive'

  if (isPageDirective(key)) return 'is read by no crawler in robots.txt'

  const known = closest(key, KNOWN_KEYS)
  if (known && known.toLowerCase() !== key.toLowerCase()) return `is a misspelt "${known}"`
  if (known === 'Host') return 'is read by no crawler'
  if (known === 'Crawl-delay' && !(isDelay(value) && isDelay(String(Number(value)))))
    return 'is not a number of seconds'
  if (known === 'License' && !webUrl(value)) return 'is not an absolute URL'
  if (known === 'Clean-param' && !isCleanParam(value)) return 'is not a list of parameters'
  return undefined
}

function isCleanParam(value: string): boolean {
  const [params = '', path, ...rest] = value.split(/\s+/)
  return (
    value.length <= 500 &&
    rest.length === 0 &&
    /^[^&=?]+(&[^&=?]+)*$/.test(params) &&
    (!path || readPattern(path) === path)
  )
}
