import { quote } from '../../diagnostics/text.js'
import { isRule } from '../../protocol/lines.js'
import { matchesHome } from '../../protocol/path-hints.js'
import type { LintRule } from '../rule.js'

/** A rule above the first `User-agent` line applies to nobody. */
export const outsideGroup: LintRule = ({ lines }, report) => {
  for (const found of lines) {
    if (found.kind === 'user-agent') return
    if (isRule(found) || /^(crawl-delay|content-(signal|usage))$/i.test(found.key))
      report({
        line: found.number,
        message: `${quote(found.text.trim())} comes before any User-agent line, so crawlers ignore it.`,
        hint: matchesHome(found.value)
          ? 'Remove it, or move it under the User-agent line of the one crawler that it is for.'
          : 'Put "User-agent: *" above it.',
      })
  }
}
