import { addTo } from '../../collections.js'
import { type Diagnostic, finding } from '../../diagnostics/diagnostic.js'
import { listSome, quote } from '../../diagnostics/text.js'
import type { IndexingRule } from '../../protocol/indexing.js'
import type { BuiltFile } from '../static/files.js'

/** The kinds of answer that a rule may have to reach. `files` are the built ones that aren't pages, and `mirror` all built ones on one host. */
export type Target = 'server' | 'pages' | 'files' | 'app-routes' | 'mirror'

/** One rule, for one kind of answer. */
export interface Need {
  rule: IndexingRule
  target: Target
  files: BuiltFile[]
  /** Worth sending where a channel can, and no error where none can. */
  isOptional?: boolean
}

export interface Refusal {
  reason: string
  fix: string
}

/** A way to get an indexing rule to a crawler. */
export interface Channel {
  targets: readonly Target[]
  /** What it can tell apart. */
  varies: 'never' | 'by-domain' | 'per-request'
  refuses?(need: Need): Refusal | undefined
  /** For limits on all that it is given, such as their number. */
  refusesTogether?(needs: Need[]): Refusal | undefined
  apply?(needs: Need[]): void
}

export interface Plan {
  deliveries: Map<Channel, Need[]>
  problems: Diagnostic[]
}

const SENT_ELSEWHERE = "If your own server already sends this X-Robots-Tag, set lint: { 'noindex-undelivered': 'off' }."
/** Turning the check off would let search engines in, with no noindex for them to find. */
const STAY_CLOSED = "Or set access: 'closed', which needs no noindex."

const NO_CHANNEL: Refusal = {
  reason: `these pages are made by a server that robotsmith doesn't run in`,
  fix: 'Mount createMiddleware(config) in that server, and with Vite set robots({ perRequest: true })',
}
const SAME_ON_EVERY_HOST: Refusal = {
  reason: 'a built page is the same on every host',
  fix: 'Render those pages on demand',
}

/** Gives each need the first channel that can carry it, or an error. */
export function planDelivery(needs: readonly Need[], channels: readonly Channel[]): Plan {
  const deliveries = new Map<Channel, Need[]>(channels.map((channel) => [channel, []]))
  const problems: Diagnostic[] = []

  for (const need of needs) {
    const refusals: Refusal[] = []
    const channel = channels.find((each) => {
      if (!each.targets.includes(need.target)) return false
      const refusal = refusalBy(each, need)
      if (refusal) refusals.push(refusal)
      return !refusal
    })
    // A channel's own reason says more than that it can't tell hosts apart.
    const refusal = refusals.find((each) => each !== SAME_ON_EVERY_HOST) ?? refusals[0] ?? NO_CHANNEL
    if (channel) addTo(deliveries, channel, need)
    else if (!need.isOptional) problems.push(undelivered(need, refusal))
  }

  for (const [channel, given] of deliveries) {
    if (!channel.refusesTogether?.(given)) continue
    const required = given.filter(({ isOptional }) => !isOptional)
    const refusal = channel.refusesTogether(required)
    deliveries.set(channel, refusal ? [] : required)
    if (refusal) for (const need of required) problems.push(undelivered(need, refusal))
  }
  return { deliveries, problems }
}

function refusalBy(channel: Channel, need: Need): Refusal | undefined {
  const isByHost = need.rule.host || need.rule.exceptHosts
  return isByHost && channel.varies === 'never' ? SAME_ON_EVERY_HOST : channel.refuses?.(need)
}

/** Applies a plan, and gives what it couldn't deliver. */
export function deliver(needs: readonly Need[], channels: readonly Channel[]): Diagnostic[] {
  const { deliveries, problems } = planDelivery(needs, channels)
  for (const [channel, given] of deliveries) channel.apply?.(given)
  return problems
}

export function undelivered({ rule, target, files }: Need, { reason, fix }: Refusal): Diagnostic {
  const subject = quote(rule.path?.startsWith('mirrors') ? (rule.host ?? '') : rule.pattern)
  const names = listSome(files.map(({ name }) => quote(name)))
  const whom = target === 'app-routes' ? " to the app's routes, which one index.html answers" : names && ` to ${names}`
  return finding(
    'noindex-undelivered',
    `${subject} can't be delivered${whom}: ${reason}.`,
    `${fix}. ${rule.path?.endsWith('.access') ? STAY_CLOSED : SENT_ELSEWHERE}`,
    { path: rule.path },
  )
}

/** The error for a rule that a server's own list of headers can't hold. */
export const undeliveredRule = (rule: IndexingRule, refusal: Refusal): Diagnostic =>
  undelivered({ rule, target: 'server', files: [] }, refusal)
