import { type IndexingRule, type Instruction, satisfies } from '../../protocol/indexing.js'
import { spelledFromRoot } from '../../protocol/pattern.js'
import { covers, endsOf, shareUrls } from '../../protocol/pattern-relations.js'
import { type HeaderBlock, patternOf } from './headers-text.js'
import { type Batch, overlapsInOrder } from './overlapping.js'
import type { Need } from './planner.js'

/** Netlify and Cloudflare both read a path with one star. A colon would start a placeholder. */
const isWritable = (source: string): boolean => /^\/[^*?:]*\*?[^*?:]*$/.test(source)

/** The patterns that carry a need in `_headers`: its rule's own, or else one for each file. */
export function patternsFor({ rule, files, target }: Need): string[] | undefined {
  const source = spelledFromRoot(rule.pattern)
  if (isWritable(source)) return [`${source}$`]
  const urls = files.flatMap((file) => file.urls)
  // A star or a colon in a file's name would be read as a wildcard.
  return target !== 'app-routes' && !urls.some((url) => /[*:]/.test(url)) ? urls.map((url) => `${url}$`) : undefined
}

/** Our blocks, each after those that it must outrank. Gives nothing past the limit on overlaps. */
export function blocksFor(needs: Need[]): HeaderBlock[] | undefined {
  const rules = needs.flatMap((need) => (patternsFor(need) ?? []).map((pattern) => ({ ...need.rule, pattern })))
  const overlaps = overlapsInOrder(
    rules.filter(({ host }) => !host),
    (kind) => [...new Map(kind.map((rule): [string, Batch] => [rule.pattern, [rule]])).values()],
  )
  if (!overlaps) return undefined
  const blocks = [
    ...rules.flatMap(blocksForHost),
    ...overlaps.map(({ batches, rules: instructions }) => ({ source: sharedSource(batches), instructions })),
  ]
  // Two overlaps may come to the same path.
  const bySource = new Map<string, Instruction[]>()
  for (const { source, instructions } of blocks) {
    const earlier = bySource.get(source) ?? []
    bySource.delete(source)
    bySource.set(source, [...earlier, ...instructions])
  }
  return [...bySource].map(([source, instructions]) => ({ source, instructions }))
}

/** Cloudflare needs a placeholder for each label. Its own domains have one or two before them. */
function blocksForHost(rule: IndexingRule): HeaderBlock[] {
  const { host, pattern } = rule
  if (!host) return []
  const hosts = host.startsWith('*') ? [':project', ':version.:project'].map((each) => each + host.slice(1)) : [host]
  return hosts.map((each) => ({ source: `https://${each}${pattern.slice(0, -1)}`, instructions: [rule] }))
}

/** The path for the URLs that patterns of at most one star all match. */
function sharedSource(batches: Batch[]): string {
  const ends = batches.map(([{ pattern }]) => endsOf(pattern))
  const longest = (texts: string[]): string => texts.reduce((a, b) => (b.length > a.length ? b : a))
  const exact = ends.find(({ tail }) => tail === undefined)
  return exact?.head ?? `${longest(ends.map(({ head }) => head))}*${longest(ends.map(({ tail = '' }) => tail))}`
}

const holdsAll = (block: HeaderBlock, other: HeaderBlock): boolean =>
  other.instructions.every((each) => satisfies(block.instructions, each))

/** Two blocks of which one loses rules to the other, where `isReplacing` says that a later header replaces an earlier. */
export function clashIn(
  blocks: HeaderBlock[],
  isOurs: (block: HeaderBlock) => boolean,
  isReplacing: boolean,
): [HeaderBlock, HeaderBlock] | undefined {
  const tagged = blocks.filter(({ instructions }) => instructions.length > 0)
  // Where headers are joined, a crawler's name in the earlier one takes in the rules of the later.
  const isCaptured = (earlier: HeaderBlock, later: HeaderBlock): boolean =>
    earlier.instructions.some(({ userAgent }) => userAgent) &&
    later.instructions.some((each) => !each.userAgent && !satisfies(earlier.instructions, each))
  const isMendedAfter = (at: number, pair: HeaderBlock[]): boolean => {
    const shared = `${sharedSource(pair.map((block) => [{ pattern: patternOf(block), directives: [] }]))}$`
    return tagged.slice(at + 1).some((last) => covers(patternOf(last), shared) && pair.every((b) => holdsAll(last, b)))
  }

  for (const [at, later] of tagged.entries())
    for (const earlier of tagged.slice(0, at)) {
      if (!isOurs(earlier) && !isOurs(later)) continue
      const isLossy = isReplacing ? !holdsAll(later, earlier) : isCaptured(earlier, later)
      if (!isLossy || !shareUrls(patternOf(earlier), patternOf(later))) continue
      if (!isReplacing || !isMendedAfter(at, [earlier, later])) return [earlier, later]
    }
  return undefined
}

/** A block that drops the header which one of ours has set, and doesn't set it again. */
export function detacherIn(blocks: HeaderBlock[], isOurs: (block: HeaderBlock) => boolean): HeaderBlock | undefined {
  const loses = (earlier: HeaderBlock, later: HeaderBlock): boolean =>
    isOurs(earlier) && !holdsAll(later, earlier) && shareUrls(patternOf(earlier), patternOf(later))
  return blocks.find((later, at) => later.detaches && blocks.slice(0, at).some((earlier) => loses(earlier, later)))
}
