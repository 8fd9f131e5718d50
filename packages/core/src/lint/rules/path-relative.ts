import { isCrawlerName } from '../../crawlers/registry.js'
import { quote } from '../../diagnostics/text.js'
import { webUrl } from '../../protocol/encoding.js'
import { isRule } from '../../protocol/lines.js'
import { relativePathHint } from '../../protocol/path-hints.js'
import type { LintRule } from '../rule.js'

const groupHint = (name: string): string =>
  `Remove it. To give rules to ${quote(name)}, start a new group with ${quote(`User-agent: ${name}`)}.`

/** A path has no leading `/`, so it matches nothing. */
export const pathRelative: LintRule = ({ lines }, report) => {
  for (const { number: line, value } of lines.filter(isRule))
    if (/^[^/*]/.test(value) && !webUrl(value))
      report({
        line,
        message: `${quote(value)} starts with neither "/" nor "*", so it matches nothing.`,
        hint: isCrawlerName(value) ? groupHint(value) : relativePathHint(value),
      })
}
