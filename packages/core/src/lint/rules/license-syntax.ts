import { quote } from '../../diagnostics/text.js'
import { webUrl } from '../../protocol/encoding.js'
import type { LintRule } from '../rule.js'
import { directivesNamed } from '../walk.js'

/** A `License` isn't valid. */
export const licenseSyntax: LintRule = ({ file }, report) => {
  for (const { value, line } of directivesNamed(file, 'license'))
    if (!webUrl(value))
      report({ line, message: `${quote(value)} is not an absolute URL.`, hint: 'Give the full URL of the RSL file.' })
}
