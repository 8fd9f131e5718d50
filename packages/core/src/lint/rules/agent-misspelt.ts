import { isOtherNameFor, probablyMeant } from '../../crawlers/meant.js'
import { findCrawler } from '../../crawlers/registry.js'
import { quote } from '../../diagnostics/text.js'
import { namesOf } from '../../protocol/agents.js'
import type { LintRule } from '../rule.js'

/** A crawler's name looks misspelt. Fix: Correct it. */
export const agentMisspelt: LintRule = ({ file }, report) => {
  for (const { name: written, line } of file.groups.flatMap((group) => group.userAgents)) {
    const [name] = namesOf(written)
    const meant = name && probablyMeant(name)
    if (!meant) continue
    // Block lists give a crawler under each name that it goes by.
    if (file.named.has(meant.toLowerCase()) && isOtherNameFor(name, meant)) continue
    const isSearch = meant === '@search' || findCrawler(meant)?.purpose === 'search'
    const caution = isSearch ? ' Take care: pages that you block for it will drop out of search results.' : ''
    report({ line, message: `${quote(name)} is not a known crawler.`, hint: `Did you mean "${meant}"?${caution}` })
  }
}
