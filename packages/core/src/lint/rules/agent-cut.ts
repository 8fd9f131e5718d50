import { findCrawler } from '../../crawlers/registry.js'
import { quote } from '../../diagnostics/text.js'
import { namesOf } from '../../protocol/agents.js'
import type { LintRule } from '../rule.js'
import { isSeveral } from './several-agents.js'

/** Crawlers read only part of a name such as `Googlebot Image`. */
export const agentCut: LintRule = ({ lines }, report) => {
  for (const { number: line, value } of lines.filter(({ kind }) => kind === 'user-agent')) {
    const [read] = namesOf(value)
    if (read === value || isSeveral(value) || /\s\S+:/.test(value)) continue
    const meant = findCrawler(value.replace(/\s+/g, '-'))?.token ?? read
    report({
      line,
      message: read ? `Crawlers read ${quote(value)} as ${quote(read)}.` : `${quote(value)} names no crawler.`,
      hint: meant ? `Write ${quote(meant)}.` : 'Name the crawler that these rules are for, such as "GPTBot".',
      // A version does no harm.
      ...(/^[\w-]+\/[\d.]+$/.test(value) && { severity: 'info' }),
    })
  }
}
