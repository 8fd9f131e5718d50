import { mistake } from '../diagnostics/diagnostic.js'
import { quote } from '../diagnostics/text.js'
import { webUrl } from '../protocol/encoding.js'
import { exceedsBytes, MAX_LINE_BYTES } from '../protocol/limits.js'
import { kindOfKey } from '../protocol/lines.js'
import { invisibleIn, readPattern } from './paths.js'
import type { FileConfig, Rules } from './types.js'
import { definedEntries, keyPath, type Placed, placed, type ReportMistake } from './values.js'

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
function readValues(items: Placed<string | number>[], report: ReportMistake): Placed[] {
  return items.flatMap(({ value: written, path }) => {
    const value = String(written).trim().toWellFormed()
    if (!/[#\p{Cc}\u2028\u2029]/u.test(value)) return { value, path }
    const message = `${quote(value)} has a line break, control character or "#", where crawlers would stop reading.`
    report(mistake('invalid-value', message, 'Remove it, or percent-encode it in a URL.'), path)
    return []
  })
}

export function readUrls(items: Placed[], report: ReportMistake): Placed[] {
  return readValues(items, report).filter(({ value, path }) => {
    const invisible = invisibleIn(value)
    if (invisible) report(invisible, path)
    return !invisible
  })
}

export function fitsLine(key: string, { value, path }: Placed, report: ReportMistake): boolean {
  if (!exceedsBytes(`${key}: ${value}`, MAX_LINE_BYTES)) return true
  const hint = `Keep the line within ${MAX_LINE_BYTES} bytes.`
  report(mistake('invalid-value', `${quote(value)} is longer than a line that Google reads.`, hint), path)
  return false
}

export function readDelay({ crawlDelay }: Rules, place: string, report: ReportMistake): Setting[] {
  if (crawlDelay === undefined) return []
  const [seconds, path] = [String(crawlDelay), keyPath(place, 'crawlDelay')]
  if (/^[\d.]+$/.test(seconds)) return [{ id: 'crawl-delay', key: 'Crawl-delay', values: [seconds], path }]
  report(mistake('invalid-value', `can't be ${seconds}.`, 'Give the seconds between requests, such as 5.'), path)
  return []
}

export function readOthers(rules: Rules, place: string, report: ReportMistake): Setting[] {
  const settings: Setting[] = []
  for (const [written, given] of definedEntries(rules.other)) {
    const [key, path] = [written.trim(), keyPath(keyPath(place, 'other'), written)]
    const kind = kindOfKey(key)
    const values = readValues(placed(given, path), report).map(({ value }) => value)
    if (kind !== 'other') {
      const own = kind === 'user-agent' ? 'groups' : kind
      report(mistake('other-reserved', `would be read as a ${kind} line.`, `Use the ${own} key.`), path)
    } else if (isPageDirective(key))
      report(
        mistake(
          'other-reserved',
          'is read in a meta tag or a header, and does nothing in robots.txt.',
          "Move it to the indexing key, with the paths that it is for, as in indexing: { paths: '/drafts/', noarchive: true }.",
        ),
        path,
      )
    else if (!isDirectiveName(key))
      report(mistake('invalid-value', 'is not the name of a directive.', 'Use letters, digits and "-".'), path)
    else if (values.every((value) => fitsLine(key, { value, path }, report)))
      settings.push({ id: key.toLowerCase(), key, values, path })
  }
  return settings
}

export const isDirectiveName = (key: string): boolean => /^[a-z][\w-]*$/i.test(key)

const PAGE_DIRECTIVE =
  /^((x-)?robots(-tag)?|none|(no-?)?(index|follow)|no-?(archive|cache|snippet|translate|imageindex|ai|imageai)|indexifembedded|max-(snippet|(image|video)-preview)|unavailable-after)$/i

/** Whether a key belongs to the robots meta tag or to `X-Robots-Tag`. */
export const isPageDirective = (key: string): boolean => PAGE_DIRECTIVE.test(key.replaceAll('_', '-'))

export function readLicenses({ license }: FileConfig, place: string, report: ReportMistake): Placed[] {
  return readUrls(placed(license, keyPath(place, 'license')), report).flatMap(({ value, path }) => {
    const url = webUrl(value)
    if (url) return [{ value: url.href, path }].filter((each) => fitsLine('License', each, report))
    report(mistake('invalid-value', `${quote(value)} is not an absolute URL.`, 'Start it with https://.'), path)
    return []
  })
}

export function readCleanParams({ cleanParam }: FileConfig, place: string, report: ReportMistake): Placed[] {
  return placed(cleanParam, keyPath(place, 'cleanParam')).map(({ value: entry, path }) => {
    const params = readValues(placed(entry.params, `${path}.params`), report)
    const hint = "Give each parameter's name as its own string: params: ['utm_source', 'ref']."
    if (placed(entry.params, '').length === 0) report(mistake('invalid-value', 'has no params.', hint), path)
    for (const param of params.filter(({ value }) => !/^[^\s&=?]+$/.test(value)))
      report(mistake('invalid-value', `${quote(param.value)} is not a parameter's name.`, hint), param.path)

    const prefix = entry.path === undefined ? '' : readPattern(entry.path)
    if (typeof prefix !== 'string') report(prefix, `${path}.path`)
    const value = `${params.map((param) => param.value).join('&')} ${typeof prefix === 'string' ? prefix : ''}`.trim()
    if (value.length > LONGEST_CLEAN_PARAM)
      report(mistake('invalid-value', 'is longer than the 500 characters that Yandex reads.', 'Split it.'), path)
    return { value, path }
  })
}
