import { quote } from '../diagnostics/text.js'
import { webUrl } from '../protocol/encoding.js'
import { exceedsBytes, MAX_LINE_BYTES } from '../protocol/limits.js'
import { kindOfKey } from '../protocol/lines.js'
import type { Field, ListField } from './field.js'
import { invisibleIn, readPaths } from './paths.js'
import type { CleanParam, Rules } from './types.js'
import type { Placed } from './values.js'

/** A group's directive, or one key of a list such as `Content-Signal`. A later one of the same `id` replaces it. */
export interface Setting {
  id: string
  key: string
  values: string[]
  /** For a key of a list: the path and space that start its line, or `''`. Those with the same one share a line. */
  listPrefix?: string
  path: string
}

const LONGEST_CLEAN_PARAM = 500

/** Trimmed text that stays on its own line of the file. */
function readValues(list: ListField<string | number>): Field[] {
  return list.items().flatMap((item) => {
    const value = String(item.value).trim().toWellFormed()
    if (!/[#\p{Cc}\u2028\u2029]/u.test(value)) return item.with(value)
    const message = `${quote(value)} has a line break, control character or "#", where crawlers would stop reading.`
    return item.refuse(message, 'Remove it, or percent-encode it in a URL.')
  })
}

export function readUrls(list: ListField): Field[] {
  return readValues(list).flatMap((url) => {
    const invisible = invisibleIn(url.value)
    return invisible ? url.report(invisible) : url
  })
}

export function fitsLine(key: string, text: Field): boolean {
  if (!exceedsBytes(`${key}: ${text.value}`, MAX_LINE_BYTES)) return true
  const hint = `Keep the line within ${MAX_LINE_BYTES} bytes.`
  text.refuse(`${quote(text.value)} is longer than a line that Google reads.`, hint)
  return false
}

export function readDelay(delay: Field<number | undefined>): Setting[] {
  if (delay.value === undefined) return []
  const seconds = String(delay.value)
  if (/^[\d.]+$/.test(seconds)) return [{ id: 'crawl-delay', key: 'Crawl-delay', values: [seconds], path: delay.path }]
  return delay.refuse(`can't be ${seconds}.`, 'Give the seconds between requests, such as 5.')
}

export function readOthers(others: Field<Rules['other']>): Setting[] {
  return others.entries().flatMap(([written, list]) => {
    const key = written.trim()
    const kind = kindOfKey(key)
    const values = readValues(list).map(({ value }) => value)
    if (kind !== 'other') {
      const own = kind === 'user-agent' ? 'groups' : kind
      return list.refuse(`would be read as a ${kind} line.`, `Use the ${own} key.`, 'other-reserved')
    }
    if (isPageDirective(key))
      return list.refuse(
        'is read in a meta tag or a header, and does nothing in robots.txt.',
        "Move it to the indexing key, with the paths that it is for, as in indexing: { paths: '/drafts/', noarchive: true }.",
        'other-reserved',
      )
    if (!isDirectiveName(key)) return list.refuse('is not the name of a directive.', 'Use letters, digits and "-".')
    const fits = values.every((value) => fitsLine(key, list.with(value)))
    return fits ? { id: key.toLowerCase(), key, values, path: list.path } : []
  })
}

export const isDirectiveName = (key: string): boolean => /^[a-z][\w-]*$/i.test(key)

const PAGE_DIRECTIVE =
  /^((x-)?robots(-tag)?|none|(no-?)?(index|follow)|no-?(archive|cache|snippet|translate|imageindex|ai|imageai)|indexifembedded|max-(snippet|(image|video)-preview)|unavailable-after)$/i

/** Whether a key belongs to the robots meta tag or to `X-Robots-Tag`. */
export const isPageDirective = (key: string): boolean => PAGE_DIRECTIVE.test(key.replaceAll('_', '-'))

export function readLicenses(list: ListField): Placed[] {
  return readUrls(list)
    .flatMap((item) => {
      const url = webUrl(item.value)
      return url
        ? item.with(url.href)
        : item.refuse(`${quote(item.value)} is not an absolute URL.`, 'Start it with https://.')
    })
    .filter((url) => fitsLine('License', url))
}

export function readCleanParam(entry: Field<CleanParam>): Placed {
  const list = entry.at('params')
  const params = readValues(list)
  const hint = "Give each parameter's name as its own string: params: ['utm_source', 'ref']."
  if (list.items().length === 0) entry.refuse('has no params.', hint)
  for (const param of params)
    if (!/^[^\s&=?]+$/.test(param.value)) param.refuse(`${quote(param.value)} is not a parameter's name.`, hint)

  const [prefix] = readPaths(entry.at('path'))
  const line = `${params.map(({ value }) => value).join('&')} ${prefix?.value ?? ''}`.trim()
  if (line.length > LONGEST_CLEAN_PARAM)
    entry.refuse('is longer than the 500 characters that Yandex reads.', 'Split it.')
  return entry.with(line)
}
