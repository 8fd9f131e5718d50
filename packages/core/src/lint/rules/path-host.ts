import { quote } from '../../diagnostics/text.js'
import type { LintRule } from '../rule.js'
import { rulesIn } from '../walk.js'

/** A path is a URL behind a slash, as in `/https://blog.example/`. */
export const pathHost: LintRule = ({ file }, report) => {
  for (const { pattern, line } of rulesIn(file))
    if (/^\/(https?:\/|(\/|www\.)[\w-]+\.[\w.-]+(\/|$))/i.test(pattern))
      report({
        line,
        message: `${quote(pattern)} is read as a path on this host.`,
        hint: 'For a page of this site, give its path, such as "/drafts/". Remove a rule for another host, which needs its own robots.txt.',
      })
}
