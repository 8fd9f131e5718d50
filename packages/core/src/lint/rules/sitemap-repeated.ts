import { isNew } from '../../collections.js'
import { quote } from '../../diagnostics/text.js'
import type { LintRule } from '../rule.js'

/** A sitemap is listed twice. */
export const sitemapRepeated: LintRule = ({ lines }, report) => {
  const seen = new Set<string>()
  for (const { number: line, kind, value } of lines)
    if (kind === 'sitemap' && !isNew(seen, value))
      report({
        line,
        message: `The sitemap ${quote(value)} is listed already.`,
        hint: 'Remove this line. A sitemap belongs to no group.',
      })
}
