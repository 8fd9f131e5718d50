import { quote } from '../../diagnostics/text.js'
import type { LintRule } from '../rule.js'
import { directivesNamed } from '../walk.js'

/** Google ignores `Noindex` in robots.txt. */
export const noindexDirective: LintRule = ({ file }, report) => {
  for (const { key, line } of directivesNamed(file, 'noindex', 'nofollow'))
    report({
      line,
      message: `Google ignores ${quote(key)} in robots.txt, so it keeps nothing out of the index.`,
      hint: "Use a header or a meta tag, as the config's noindex key does.",
    })
}
