import { crawlers, findCrawler } from '../../crawlers/registry.js'
import { closest } from '../../diagnostics/suggest.js'
import { quote } from '../../diagnostics/text.js'
import { namesOf } from '../../protocol/agents.js'
import type { MeaningRule } from '../rule.js'

const TOKENS = crawlers.filter(({ purpose }) => purpose !== 'other').map(({ token }) => token)

/** A name that is close to a known crawler's, and so probably addresses nobody. */
export const agentMisspelt: MeaningRule<'agent-misspelt'> = {
  code: 'agent-misspelt',
  severity: 'warning',
  check(file, report) {
    for (const { name: written, line } of file.groups.flatMap((group) => group.userAgents)) {
      const [name] = namesOf(written)
      // "SemrushBot-SA" is a sibling of a known crawler, not a slip.
      if (!name || name.length < 5 || findCrawler(name) || findCrawler(name.replace(/-\w{2,3}$/, ''))) continue
      // Short names differ by little: "BadBot" is no slip for "DotBot".
      const meant = closest(name, TOKENS, name.length < 10 ? 1 : 2) ?? findCrawler(`${name}bot`)?.token
      if (meant) report({ line, message: `${quote(name)} is not a known crawler.`, hint: `Did you mean "${meant}"?` })
    }
  },
}
