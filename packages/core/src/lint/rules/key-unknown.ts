import { closest } from '../../diagnostics/suggest.js'
import { quote } from '../../diagnostics/text.js'
import { KNOWN_KEYS, knownKey } from '../../protocol/directives.js'
import type { LintRule } from '../rule.js'

/** A key is unknown. */
export const keyUnknown: LintRule = ({ lines }, report) => {
  for (const { number: line, kind, hasColon, key } of lines) {
    if (kind === 'unreadable' || kind === 'comment' || (kind === 'other' && !hasColon)) continue
    if (knownKey(key)) continue
    const meant = kind === 'other' ? closest(key, KNOWN_KEYS) : knownKey(kind)
    const fate =
      kind === 'other'
        ? 'is not a known directive, so crawlers ignore the line'
        : 'is misspelt. Google forgives that; other crawlers ignore the line'
    report({
      line,
      message: `${quote(key)} ${fate}.`,
      hint: meant ? `Write "${meant}".` : 'Remove the line, or start it with "#".',
    })
  }
}
