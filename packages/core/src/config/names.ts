import { doubtAbout } from '../crawlers/meant.js'
import { findCrawler, SELECTORS, USAGE_TOKEN } from '../crawlers/registry.js'
import { type Diagnostic, mistake } from '../diagnostics/diagnostic.js'
import { suggest } from '../diagnostics/suggest.js'
import { quote } from '../diagnostics/text.js'
import { cutName, wholeName } from '../protocol/agents.js'
import type { OneOrMany } from './types.js'
import { type Placed, placed, type ReportMistake } from './values.js'

const LONGEST_NAME = 1000

/** The names of a list as they are to be written. Those with a mistake are reported and left out. */
export function readNames(given: OneOrMany<string> | undefined, place: string, report: ReportMistake): Placed[] {
  return placed(given, place).flatMap(({ value, path }) => {
    const name = readName(value)
    if (typeof name === 'string') return { value: name, path }
    report(name, path)
    return []
  })
}

/** The same, for names that don't go into robots.txt, where the lint rules would find one that looks misspelt. */
export function readOtherNames(given: OneOrMany<string> | undefined, place: string, report: ReportMistake): Placed[] {
  const names = readNames(given, place, report)
  for (const { value, path } of names) {
    // No error, since a new crawler may really have such a name.
    const doubt = doubtAbout(value)
    if (doubt) report({ code: 'agent-misspelt', severity: 'warning', ...doubt }, path)
  }
  return names
}

export function readName(written: string): string | Diagnostic {
  const name = written.trim()
  const lower = name.toLowerCase()
  const known = findCrawler(name)?.token ?? [...SELECTORS, '*', USAGE_TOKEN].find((other) => other === lower)
  if (known) return known

  const selector = SELECTORS.find((each) => each === `@${lower.replace(/[ _]/g, '-')}`)
  if (selector)
    return mistake(
      'selector-unknown',
      `${quote(written)} is no crawler, and a selector starts with "@".`,
      `Write "${selector}".`,
    )

  const invalid = (message: string, hint: string): Diagnostic =>
    mistake('agent-invalid', `${quote(written)} ${message}`, hint)
  const cut = cutName(name)
  if (!name) return invalid('is an empty name.', 'Name a crawler, such as "GPTBot", or remove it.')
  if (name.length > LONGEST_NAME)
    return invalid('is too long for a name.', `Give only the crawler's name, such as "GPTBot".`)
  if (name.startsWith('/')) return invalid('is a path, not a crawler.', 'Paths go in disallow.')
  if (/[,;|\n\r]/.test(name) || findCrawler(/\s(\S+)$/.exec(name)?.[1] ?? ''))
    return invalid('is more than one name.', "Give each as its own string: ['FooBot', 'BarBot'].")
  if (name.startsWith('@'))
    return mistake('selector-unknown', `${quote(written)} is not a selector.`, suggest(name, SELECTORS))
  if (cut === name || (wholeName(name) === name && !name.includes('#'))) return name
  // "Googlebot Images" doesn't mean Googlebot, and a block of that would take the site out of Google.
  const isCutSafe = cut !== '*' && (findCrawler(cut)?.purpose !== 'search' || /^(\/|\*$)/.test(name.slice(cut.length)))
  const meant = findCrawler(name.replace(/\s+/g, '-'))?.token ?? (isCutSafe && cut)
  return invalid(
    `would be read by crawlers as ${quote(cut)}.`,
    meant
      ? `Write ${quote(meant)}. A name can't have a version or a wildcard.`
      : `Give the crawler's exact name. "robotsmith crawlers" lists the known ones.`,
  )
}
