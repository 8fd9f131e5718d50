import { quote } from '@robotsmith/core/diagnostics'
import type { Refusal } from './planner.js'

/** An `X-Robots-Tag` that the user sets: its path as written, a pattern that covers that, and its value. */
export interface OwnHeader {
  source: string
  pattern: string
  value: string
  /** Where it stands, for messages. */
  where: string
}

/** A header rule, as Next's config and vercel.json write it. */
export interface SourceRule {
  source?: string
  headers?: { key: string; value: string }[]
}

/** A pattern that covers a source: its text up to the first parameter. */
const patternAround = (source: string): string => `${source.replace(/\/:\w+[*?].*|[:({\\].*/, '*')}$`

export const robotsTagsIn = ({ source = '', headers = [] }: SourceRule, where: string): OwnHeader[] =>
  headers
    .filter(({ key }) => key.toLowerCase() === 'x-robots-tag')
    .map(({ value }) => ({ source, pattern: patternAround(source), value, where }))

export const replacedHeader = (source: string, where: string): Refusal => ({
  reason: `${where} sets X-Robots-Tag for ${quote(source)} too, and one header would replace the other`,
  fix: "Delete that header, and put its rules in the config's noindex or indexing. If it is only for previews, put them under environments.preview and not at the top. If it is only for a copy of the site on another host, list that host under mirrors instead",
})
