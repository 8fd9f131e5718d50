import { doubtAbout } from '../crawlers/meant.js'
import { expand, findCrawler, SELECTORS, USAGE_TOKEN } from '../crawlers/registry.js'
import { type Diagnostic, mistake } from '../diagnostics/diagnostic.js'
import { suggest } from '../diagnostics/suggest.js'
import { quote } from '../diagnostics/text.js'
import { cutName, wholeName } from '../protocol/agents.js'
import type { Field, ListField } from './field.js'

const LONGEST_NAME = 1000

/** The names of a list as they are to be written. Those with a mistake are reported and left out. */
export function readNames(list: ListField): Field[] {
  return list.items().flatMap((item) => {
    const name = readName(item.value)
    return typeof name === 'string' ? item.with(name) : item.report(name)
  })
}

/** The same, for names that don't go into robots.txt, where the lint rules would find one that looks misspelt. */
export function readOtherNames(list: ListField): Field[] {
  const names = readNames(list)
  for (const name of names) {
    // No error, since a new crawler may really have such a name.
    const doubt = doubtAbout(name.value)
    if (doubt) name.report({ code: 'agent-misspelt', severity: 'warning', ...doubt })
  }
  return names
}

/** The crawlers that some names and selectors stand for, in lower case. */
export const tokensOf = (names: Field[]): string[] => [
  ...new Set(names.flatMap(({ value }) => expand(value)).map((name) => name.toLowerCase())),
]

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
