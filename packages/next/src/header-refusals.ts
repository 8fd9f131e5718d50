import {
  coversRule,
  dependsOnQuery,
  type IndexingRule,
  isForHost,
  mayShareUrls,
  readInstructions,
  satisfies,
} from '@robotsmith/core/protocol'
import { type OwnHeader, type Refusal, replacedHeader } from '@robotsmith/kit'
import type { NextConfig } from 'next'
import { hasAllHostsOf } from './overlaps.js'
import { domainsOf } from './site.js'

export function refusalOf(rule: IndexingRule, ownTags: OwnHeader[]): Refusal | undefined {
  if (dependsOnQuery(rule))
    return { reason: "Next's header rules don't see the query", fix: "Set robots in the page's generateMetadata" }
  const lost = ownTags.find(
    ({ pattern, value }) =>
      mayShareUrls(pattern.toLowerCase(), rule.pattern.toLowerCase()) &&
      !readInstructions(value).every((each) => satisfies([rule], each)),
  )
  return lost && replacedHeader(lost.source, lost.where)
}

/** Where `fr` is the default locale, /fr/a and /a look the same to Next, so they must have the same rules. */
export function localeRefusalOf(rule: IndexingRule, all: IndexingRule[], config: NextConfig): Refusal | undefined {
  const { basePath = '' } = config
  for (const { defaultLocale, host } of config.i18n ? domainsOf(config) : []) {
    const prefix = `${basePath}/${defaultLocale}`
    const isUnderPrefix = (pattern: string): boolean =>
      `${pattern.replace(/(?<![*$])[*$]+$/, '')}/`.startsWith(`${prefix}/`)
    if (![rule.pattern, ...(rule.except ?? [])].some(isUnderPrefix) || (host && !isForHost(rule, host))) continue
    const withoutPrefix = (pattern: string): string =>
      isUnderPrefix(pattern) ? (basePath + pattern.slice(prefix.length)).replace(/^\/?/, '/') : pattern
    const plain = { pattern: withoutPrefix(rule.pattern), except: rule.except?.map(withoutPrefix) }
    const isSameWithoutPrefix = (other: IndexingRule): boolean =>
      hasAllHostsOf(other, rule) &&
      satisfies([other], rule) &&
      coversRule(other, plain) &&
      (plain.except ?? []).every((pattern) => other.except?.includes(pattern))
    if (all.some(isSameWithoutPrefix)) continue
    return {
      reason: `${host ? `on ${host}, ` : ''}Next's header rules can't tell the default locale's prefix from none`,
      fix: "Remove this rule, and set robots in those pages' own meta tags, or give them a canonical link",
    }
  }
  return undefined
}
