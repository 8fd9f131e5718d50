import { findCrawler } from '../../crawlers/registry.js'
import { quote } from '../../diagnostics/text.js'
import type { LintRule } from '../rule.js'

const isName = (word: string): boolean => word === '*' || /.bot$/i.test(word) || findCrawler(word) !== undefined

export function isSeveral(value: string): boolean {
  return !value.includes('(') && (/[,;|]/.test(value) || value.split(/\s+/).filter(isName).length > 1)
}

/** A line names several crawlers. */
export const severalAgents: LintRule = ({ lines }, report) => {
  for (const { number: line, kind, value } of lines)
    if (kind === 'user-agent' && isSeveral(value))
      report({
        line,
        message: `${quote(value)} looks like several crawlers, and at most the first is read.`,
        hint: 'Give each its own User-agent line.',
      })
}
