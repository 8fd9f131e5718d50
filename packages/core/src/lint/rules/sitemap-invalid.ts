import { quote } from '../../diagnostics/text.js'
import { unreachable, webUrl } from '../../protocol/encoding.js'
import type { LintRule } from '../rule.js'

/** A `Sitemap` isn't valid. */
export const sitemapInvalid: LintRule = ({ lines }, report) => {
  for (const { number: line, kind, value } of lines) {
    const fault =
      kind === 'sitemap' && (/[\s,]https?:/i.test(value) ? 'holds more than one URL' : unreachable(webUrl(value)))
    if (fault)
      report({
        line,
        message: `The sitemap ${quote(value)} ${fault}.`,
        hint: 'Give one public URL on each line, such as "https://shop.example/sitemap.xml".',
      })
  }
}
