import { crawlers, findCrawler } from '../../crawlers/registry.js'
import { closest } from '../../diagnostics/suggest.js'
import { quote } from '../../diagnostics/text.js'
import { namesOf } from '../../protocol/agents.js'
import type { MeaningRule } from '../rule.js'

/** A name that is close to a known crawler's, and so probably addresses nobody. */
export const agentMisspelt: MeaningRule<'agent-misspelt'> = {
  code: 'agent-misspelt',
  severity: 'warning',
  check(file, report) {
    // Names that the file has as well are being told apart on purpose.
    const absent = crawlers.map(({ token }) => token).filter((token) => !file.named.has(token.toLowerCase()))
    for (const { name: written, line } of file.groups.flatMap((group) => group.userAgents)) {
      const [name] = namesOf(written)
      if (!name || name.length < 5 || findCrawler(name)) continue
      // Short names differ by little: "BadBot" is no slip for "DotBot".
      const meant = closest(name, absent, name.length < 10 ? 1 : 2) ?? findCrawler(`${name}bot`)?.token
      if (meant && absent.includes(meant))
        report({ line, message: `${quote(name)} is not a known crawler.`, hint: `Did you mean "${meant}"?` })
    }
  },
}
