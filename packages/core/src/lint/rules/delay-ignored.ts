import { findCrawler } from '../../crawlers/registry.js'
import { listSome } from '../../diagnostics/text.js'
import { namesOf } from '../../protocol/agents.js'
import type { LintRule } from '../rule.js'

/** These crawlers ignore `Crawl-delay`. */
export const delayIgnored: LintRule = ({ file }, report) => {
  const shared = new Set(
    file
      .obeyedBy('*')
      .groups.flatMap((group) =>
        group.directives.filter(({ key }) => /^crawl-delay$/i.test(key)).map(({ value }) => value),
      ),
  )
  for (const { userAgents, directives } of file.groups) {
    const names = userAgents.map(({ name }) => namesOf(name)[0] ?? name)
    // A copy of the shared delay is no request to this crawler in particular.
    const delay = directives.find(({ key, value }) => /^crawl-delay$/i.test(key) && !shared.has(value))
    if (delay && names.every((name) => findCrawler(name)?.crawlDelay === false))
      report({
        line: delay.line,
        message: `Crawl-delay is ignored by ${listSome(names)}.`,
        hint: 'Remove it. To slow such a crawler down, answer it with 429 or 503.',
      })
  }
}
