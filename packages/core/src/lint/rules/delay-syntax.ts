import { quote } from '../../diagnostics/text.js'
import { isDelay } from '../../protocol/directives.js'
import type { LintRule } from '../rule.js'
import { directivesNamed } from '../walk.js'

/** A `Crawl-delay` isn't a number. */
export const delaySyntax: LintRule = ({ file }, report) => {
  for (const { value, line } of directivesNamed(file, 'crawl-delay'))
    if (!isDelay(value))
      report({
        line,
        message: `${quote(value)} is not a delay that crawlers can read.`,
        hint: 'Give seconds as a plain number, such as 5.',
      })
}
