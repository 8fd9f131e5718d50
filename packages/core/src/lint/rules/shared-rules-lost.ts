import { findCrawler } from '../../crawlers/registry.js'
import { listSome, quote } from '../../diagnostics/text.js'
import { pathOf } from '../../protocol/encoding.js'
import type { Rule } from '../../protocol/parse.js'
import { canMatch, examplePath, isClosing, matchesEverything, mayMatch, ruleText } from '../../protocol/pattern.js'
import { covers } from '../../protocol/pattern-relations.js'
import { USUAL_ASSETS } from '../assets.js'
import type { LintRule } from '../rule.js'
import { distinctCrawlerRules } from '../walk.js'

const MOST_SITEMAPS_TRIED = 10

/** A named group lacks a `Disallow` of the `*` group, so its crawlers may go there. */
export const sharedRulesLost: LintRule = ({ file }, report) => {
  const everyone = file.obeyedBy('*')
  // Where all is closed, a named group is there to open something.
  if (everyone.rules.some(isClosing)) return
  const shared = everyone.rules.filter(
    ({ type, pattern }) =>
      type === 'disallow' && canMatch(pattern) && everyone.decide(examplePath(pattern))?.type === 'disallow',
  )
  const needed = [
    '/',
    ...USUAL_ASSETS.flatMap(({ prefix, samples }) => samples.map((sample) => prefix + sample)),
    ...file.sitemaps.slice(0, MOST_SITEMAPS_TRIED).map(pathOf),
  ].filter((path) => everyone.decide(path)?.type === 'disallow')
  const harmsSearch = (rule: Rule): boolean =>
    needed.some((path) => mayMatch(rule, path) && covers(rule.pattern, `${path}$`))

  for (const { name, line, obeyed } of distinctCrawlerRules(file)) {
    const crawler = findCrawler(name)
    if (obeyed === everyone || crawler?.ignoresWildcard) continue
    const isLost = ({ pattern }: Rule): boolean => {
      const own = obeyed.decide(examplePath(pattern))
      return !own || (own.type === 'allow' && matchesEverything(own.pattern))
    }
    // A group that repeats the shared rules is as long as they are, so this bound keeps the work linear.
    const tried = shared.slice(0, obeyed.rules.length + 100)
    // A search engine is better off without a rule that keeps it from the home page, scripts or a sitemap.
    const spared = crawler?.purpose === 'search' && needed.length > 0 ? tried.filter(harmsSearch) : []
    const lost = tried.find((rule) => !spared.includes(rule) && isLost(rule))
    const but = listSome(
      spared.map((rule) => quote(ruleText(rule))),
      10,
    )
    if (lost)
      report({
        line,
        message: `${quote(name)} obeys only its own group, so ${quote(ruleText(lost))} on line ${lost.line} doesn't apply to it.`,
        hint: `Repeat the Allow and Disallow lines of the * group here${but && `, but leave out ${but}, which would hide what a search engine needs`}. In a robotsmith config, groups inherit them.`,
      })
  }
}
