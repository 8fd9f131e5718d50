// Vercel reads vercel.json before the build, so we can't add to it. We say what to add, and check that it is there.
import { flavourIn, type Variables } from '../../environment/platforms.js'
import { findUp } from '../../load/files.js'
import { readJson } from '../../load/json.js'
import { type IndexingRule, readInstructions, satisfies } from '../../protocol/indexing.js'
import { covers, shareUrls } from '../../protocol/pattern-relations.js'
import { type OwnHeader, robotsTagsIn, type SourceRule } from './own-headers.js'
import type { Channel, Need } from './planner.js'

interface Condition {
  type: string
  value?: unknown
}

interface VercelRule extends SourceRule {
  has?: Condition[]
  missing?: Condition[]
}

function rulesIn(root: string, env: Variables): VercelRule[] {
  const flavour = flavourIn(env)
  const [file] = flavour && flavour !== 'vercel' ? [] : findUp(root, 'vercel.json')
  return (file && readJson<{ headers?: VercelRule[] }>(file).headers) || []
}

/** The user's `X-Robots-Tag` headers in vercel.json, unless the build is on another platform. */
export const vercelHeaders = (root: string, env: Variables): OwnHeader[] =>
  rulesIn(root, env).flatMap((rule) => robotsTagsIn(rule, 'vercel.json'))

/**
 * The pattern for a source of plain text and `(.*)`. No other source counts: on Vercel, `/:path*` misses the home
 * page and every URL that ends in a slash.
 */
function exactPattern(source: string): string | undefined {
  const parts = source.split(/(?::\w+)?\(\.\*\)/)
  if (parts.some((part) => /[:(){}+?*]/.test(part.replace(/\\[^*]/g, '')))) return undefined
  return `${parts.join('*').replaceAll('\\', '')}$`
}

const holdsOn = ({ host }: IndexingRule, { type, value }: Condition): boolean =>
  type === 'host' && typeof value === 'string' && !!host && new RegExp(`^(?:${value})$`).test(host.replace('*', 'any'))

/** Whether every URL of a pattern ends up with the rule. */
function isSent(rule: IndexingRule, pattern: string, entries: VercelRule[]): boolean {
  for (const entry of entries.toReversed()) {
    const { source = '', has = [], missing = [] } = entry
    const header = robotsTagsIn(entry, 'vercel.json').at(-1)
    const applies = missing.length === 0 && has.every((condition) => holdsOn(rule, condition))
    if (!header || !applies || !shareUrls(header.pattern, pattern)) continue
    if (!satisfies(readInstructions(header.value), rule)) return false
    // A mirror's noindex must be for that host alone.
    if ((!rule.host || has.length > 0) && covers(exactPattern(source) ?? '', pattern)) return true
  }
  return false
}

/** Takes the needs that the user's vercel.json meets. */
export function vercelJsonChannel(root: string, env: Variables): Channel {
  let read: VercelRule[] | undefined
  const isMet = ({ rule, target, files }: Need): boolean => {
    read ??= rulesIn(root, env)
    const entries = read
    const patterns = target === 'files' && files.length > 0 ? files.map(({ urls }) => `${urls[0]}$`) : [rule.pattern]
    return patterns.every((pattern) => isSent(rule, pattern, entries))
  }
  return {
    targets: ['mirror', 'files', 'app-routes'],
    varies: 'by-domain',
    refuses: (need) => (isMet(need) ? undefined : { reason: "vercel.json doesn't send it", fix: 'Add it there' }),
  }
}
