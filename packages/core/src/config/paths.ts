import { isCrawlerName, isSearchEngine } from '../crawlers/registry.js'
import { type Diagnostic, mistake } from '../diagnostics/diagnostic.js'
import { codePointName, quote } from '../diagnostics/text.js'
import { encodePath } from '../protocol/encoding.js'
import { MAX_LINE_BYTES } from '../protocol/limits.js'
import { DOLLAR_HINT, fullUrlHint, relativePathHint } from '../protocol/path-hints.js'
import { isDollarTrap } from '../protocol/pattern.js'
import type { Field, ListField } from './field.js'

const LONGEST_PATTERN = MAX_LINE_BYTES - 'Disallow: '.length

/** Printable ASCII without `#`, `$` or `%`: nearly every path, and right as it stands. */
const PLAIN = /^[/*][!"&-~]*$/

const INVISIBLE = /(?! )[\p{Z}\p{Cf}\p{Default_Ignorable_Code_Point}]/u

/** Emoji, Persian and the scripts of India are spelt with joiners and variation selectors. */
const SPELLING_MARKS = /(?<=\P{ASCII})(\p{Variation_Selector}|\p{Join_Control}(?=\P{ASCII}))/gu

export function invisibleIn(text: string): Diagnostic | undefined {
  const [found] = INVISIBLE.exec(text.replace(SPELLING_MARKS, '')) ?? []
  if (!found) return undefined
  return mistake(
    'path-unreadable',
    `${quote(text)} has the invisible character ${codePointName(found)}, so it doesn't match the URL that it looks like.`,
    `Retype the path. If the URL really has that character, write ${encodeURIComponent(found)} in its place.`,
  )
}

/** Blocking a search engine is seldom what was meant, so that is not offered. */
function crawlerHint(name: string, mayMeanBlock: boolean): string {
  if (mayMeanBlock && !isSearchEngine(name))
    return `To keep ${quote(name)} off the whole site, remove it here, and write block: ${quote(name)}.`
  return `Remove it: only paths go here. To give rules to ${quote(name)}, name it as the userAgent of a group.`
}

/** The patterns for a list of paths. Those with a mistake are reported and left out. */
export function readPaths(list: ListField, urlHint?: (url: string) => string): Field[] {
  return list.items().flatMap((item) => {
    const pattern = readPattern(item.value, urlHint)
    return typeof pattern === 'string' ? item.with(pattern) : item.report(pattern)
  })
}

/** The pattern to write for a path of the config, or the mistake in it. */
export function readPattern(written: string, urlHint = fullUrlHint, mayMeanBlock = false): string | Diagnostic {
  if (PLAIN.test(written) && written.length <= LONGEST_PATTERN) return written
  const path = written.trim()
  const shown = quote(written)
  if (!path)
    return mistake(
      'path-empty',
      'is empty, which crawlers read as no rule.',
      'Remove it. If it comes from a variable, check that the variable is set.',
    )
  if (/[\p{Cc}\u2028\u2029]/u.test(path))
    return mistake(
      'path-unreadable',
      `${shown} has a line break or control character.`,
      'Give each path as its own string.',
    )
  if (/^([a-z][a-z\d+.-]*:\/\/|www\.)/i.test(path))
    return mistake('path-url', `${shown} is a full URL, and rules match only paths.`, urlHint(path))
  const invisible = invisibleIn(path)
  if (invisible) return invisible
  if (path.includes('#'))
    return mistake(
      'path-fragment',
      `${shown} has a "#", which starts a comment, so crawlers would read only ${quote(path.split('#')[0] ?? '')}.`,
      'Crawlers never send the part after "#". Remove this rule, or write %23 for a literal one.',
    )
  if (!/^[/*]/.test(path))
    return mistake(
      'path-relative',
      `${shown} starts with neither "/" nor "*", so it matches nothing.`,
      isCrawlerName(path) ? crawlerHint(path, mayMeanBlock) : relativePathHint(path),
    )
  if (isDollarTrap(path))
    return mistake('path-dollar', `${shown} matches every URL, since a final "$" only marks the end.`, DOLLAR_HINT)
  const pattern = encodePath(path)
  if (pattern.length <= LONGEST_PATTERN) return pattern
  return mistake('path-unreadable', `${shown} is longer than Google reads.`, `Keep it within ${LONGEST_PATTERN} bytes.`)
}
