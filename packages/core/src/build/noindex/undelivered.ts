import { type ConfigRule, placeOf } from '../../config/rule-layers.js'
import type { Environment } from '../../config/validate.js'
import { type Diagnostic, finding } from '../../diagnostics/diagnostic.js'
import { quote } from '../../diagnostics/text.js'

const OWN_HEADER = "or send X-Robots-Tag: noindex from your own server and set lint: { 'noindex-undelivered': 'off' }."

export function undelivered(rule: ConfigRule, reason: string, fix: string): Diagnostic {
  return finding(
    'noindex-undelivered',
    `${quote(rule.pattern)} can't be delivered: ${reason}.`,
    `${fix}, ${OWN_HEADER}`,
    { path: placeOf(rule) },
  )
}

/** For output that can carry no noindex at all. */
export const noneDelivered = ({ noindex = [] }: Environment, reason: string, fix: string): Diagnostic[] =>
  noindex.map((rule) => undelivered(rule, reason, fix))
