import { addTo } from '@robotsmith/core/collections'
import { count, type Diagnostic, finding, listSome, quote } from '@robotsmith/core/diagnostics'
import { type IndexingRule, isNoindex, matchesEverything } from '@robotsmith/core/protocol'
import type { Delivery } from './deliveries.js'

export interface Refusal {
  reason: string
  fix: string
}

/** A way to get an indexing rule to a crawler. */
export interface Channel {
  /** For the log, as in "12 pages by tag". */
  name: string
  carries(delivery: Delivery): boolean
  /** We can't tell whether the site's host will use it, so a later channel is used as well where there is one. */
  isUnsure?: boolean
  /** Takes a delivery of its kind, or says why it can't. */
  take?(delivery: Delivery): Refusal | undefined
}

export interface DeliveryPlan {
  byChannel: Map<Channel, Delivery[]>
  problems: Diagnostic[]
}

const SENT_ELSEWHERE = "If your own server already sends this X-Robots-Tag, set lint: { 'noindex-undelivered': 'off' }."
/** Turning the check off would let search engines in, with no noindex for them to find. */
const STAY_CLOSED = "Or set access: 'closed', which needs no noindex."

const NO_CHANNEL: Refusal = {
  reason: "this site has a server, and robotsmith doesn't run in it",
  fix: 'Mount createMiddleware(config) in that server, and with Vite set robots({ perRequest: true })',
}

/** Where two deliveries can't share a channel, the one that matters more, or has no other way, comes first. */
function urgency({ rule, target, ifUndelivered }: Delivery): number {
  if (ifUndelivered === 'ignore') return 0
  // One header for every URL would stand in the way of all narrower ones.
  const narrowness = matchesEverything(rule.pattern) && !rule.except ? 0 : 1
  if (ifUndelivered === 'warn') return 1 + narrowness
  return target === 'files' ? 5 + narrowness : isNoindex(rule) ? 4 : 3
}

/** Gives each delivery the first channel that is sure to carry it, or an error. */
export function planDelivery(deliveries: readonly Delivery[], channels: readonly Channel[]): DeliveryPlan {
  const byChannel = new Map<Channel, Delivery[]>()
  const problems: Diagnostic[] = []

  for (const delivery of deliveries.toSorted((a, b) => urgency(b) - urgency(a))) {
    let firstRefusal: Refusal | undefined
    let isTaken = false
    for (const channel of channels) {
      if (!channel.carries(delivery)) continue
      const refusal = channel.take?.(delivery)
      firstRefusal ??= refusal
      if (refusal) continue
      addTo(byChannel, channel, delivery)
      isTaken = true
      if (!channel.isUnsure) break
    }
    if (isTaken || delivery.ifUndelivered === 'ignore') continue
    const problem = undeliveredRule(delivery.rule, firstRefusal ?? NO_CHANNEL, delivery.files)
    problems.push(delivery.ifUndelivered === 'warn' ? { ...problem, severity: 'warning' } : problem)
  }
  return { byChannel, problems }
}

/** "12 pages by tag, 2 routes by script" */
export function describePlan({ byChannel }: DeliveryPlan): string {
  const unitsOf = ({ rule, target, files }: Delivery): [noun: string, units: unknown[]] => {
    if (rule.host) return ['mirror', [rule.host]]
    if (target === 'addresses' || target === 'server') return ['route', [rule.pattern]]
    return [target === 'pages' ? 'page' : 'file', files]
  }
  const parts = [...byChannel].flatMap(([{ name }, deliveries]) => {
    const byNoun = new Map<string, unknown[][]>()
    for (const delivery of deliveries) if (delivery.ifUndelivered !== 'ignore') addTo(byNoun, ...unitsOf(delivery))
    const amounts = [...byNoun].map(([noun, units]) => count(new Set(units.flat()).size, noun))
    return amounts.length > 0 ? `${amounts.join(' and ')} by ${name}` : []
  })
  return parts.join(', ')
}

export function undeliveredRule(
  rule: IndexingRule,
  { reason, fix }: Refusal,
  files: Delivery['files'] = [],
): Diagnostic {
  const subject = quote(rule.path?.startsWith('mirrors') ? (rule.host ?? '') : rule.pattern)
  const names = listSome(files.map(({ name }) => quote(name)))
  return finding(
    'noindex-undelivered',
    `${subject} can't be delivered${names && ` to ${names}`}: ${reason}.`,
    `${fix}. ${isFromAccess(rule) ? STAY_CLOSED : SENT_ELSEWHERE}`,
    { path: rule.path },
  )
}

/** The rule of `access: 'noindex'`, whose file lets search engines in to find it. */
export const isFromAccess = ({ path }: IndexingRule): boolean => Boolean(path?.endsWith('.access'))

/** A rule that only some environments have. */
export const isOfEnvironment = ({ path }: IndexingRule): boolean => /^environments\b/.test(path ?? '')
