import { listSome, quote } from '../../diagnostics/text.js'
import { ruleText } from '../../protocol/pattern.js'
import type { MeaningRule } from '../rule.js'

const ENGINES = ['Googlebot', 'bingbot', 'DuckDuckBot', 'Applebot']

/** Google, Bing, DuckDuckGo or Apple is kept from the home page. */
export const searchBlocked: MeaningRule<'search-blocked'> = {
  code: 'search-blocked',
  severity: 'warning',
  check(file, report) {
    const shutOut = ENGINES.filter((engine) => !file.match(engine, '/').allowed)
    const rule = shutOut[0] && file.match(shutOut[0], '/').rule
    if (!rule) return
    // Our own "Disallow: /*" stands in for the line above it.
    const twin = file
      .obeyedBy(shutOut[0] ?? '')
      .rules.find(({ type, pattern }) => type === 'disallow' && pattern === '/')
    const shown = (rule.pattern === '/*' && twin) || rule
    report({
      line: shown.line,
      message: `${quote(ruleText(shown))} shuts out ${listSome(shutOut, 4)}, so the site will drop out of their results.`,
      hint: 'If this site is public, narrow or remove the rule. Previews are closed by their environment, without one.',
    })
  },
}
