import { listSome, quote } from '../../diagnostics/text.js'
import { MAIN_ENGINES } from '../../protocol/agents.js'
import { ruleText } from '../../protocol/pattern.js'
import type { LintRule } from '../rule.js'
import { decidingRules } from '../walk.js'

/** A search engine can't crawl the home page. A build stops if production's rules do that to Google or Bing. */
export const searchBlocked: LintRule = ({ file, home = '/' }, report) => {
  const obeyed = new Set(MAIN_ENGINES.map(file.obeyedBy))
  const atHome = new Map(
    [...obeyed].map((each) => [each, decidingRules(each, ['/', home]).find((rule) => rule?.type === 'disallow')]),
  )
  const shutOut = MAIN_ENGINES.filter((engine) => atHome.get(file.obeyedBy(engine)))
  const rule = shutOut[0] && atHome.get(file.obeyedBy(shutOut[0]))
  if (!rule) return
  // We write "Disallow: /*" beside "Disallow: /", and the user knows only the second.
  const twin = file.obeyedBy(shutOut[0] ?? '').rules.find(({ type, pattern }) => type === 'disallow' && pattern === '/')
  const shown = (rule.pattern === '/*' && twin) || rule
  report({
    line: shown.line,
    message: `${quote(ruleText(shown))} shuts out ${listSome(shutOut, 4)}, so the site will drop out of their results.`,
    hint: 'If this site is public, narrow or remove the rule. Previews are closed by their environment, without one.',
  })
}
