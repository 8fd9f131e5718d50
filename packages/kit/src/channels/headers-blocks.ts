import { addTo } from '@robotsmith/core/collections'
import { quote } from '@robotsmith/core/diagnostics'
import { headerValue, type Instruction, shareUrls } from '@robotsmith/core/protocol'
import type { HeadersFlavour } from './flavour.js'
import { type HeaderBlock, isExact, patternOf } from './headers-text.js'
import { blocksInNetlifyToml } from './netlify-toml.js'
import { replacedHeader } from './own-headers.js'
import type { Refusal } from './planner.js'

/** Cloudflare ignores the rules after this many, and a longer line. */
const MOST_CLOUDFLARE_RULES = 100
const LONGEST_CLOUDFLARE_VALUE = 2000 - '  X-Robots-Tag: '.length

/** Our blocks of a `_headers` file. One is refused where a URL's header would depend on the order of the blocks. */
export class HeaderBlocks {
  private readonly bySource = new Map<string, Instruction[]>()
  /** Blocks with the same value never clash, so many rules of one kind cost little. */
  private readonly byValue = new Map<string, HeaderBlock[]>()
  /** Two exact paths never clash either, so an exact path is compared only with these. */
  private readonly withWildcard: HeaderBlock[] = []
  private inToml: HeaderBlock[] | undefined

  constructor(
    private readonly theirs: HeaderBlock[],
    private readonly flavour: HeadersFlavour | undefined,
    private readonly root: string,
  ) {}

  ours(): HeaderBlock[] {
    return [...this.bySource].map(([source, instructions]) => ({ source, instructions }))
  }

  add(sources: string[], rule: Instruction): Refusal | undefined {
    const blocks = sources.map((source) => ({ source, instructions: [rule] }))
    const refusal = this.pastLimits(sources, rule) ?? blocks.map((block) => this.clashOf(block)).find(Boolean)
    if (refusal) return refusal
    for (const block of blocks) {
      addTo(this.bySource, block.source, rule)
      addTo(this.byValue, headerValue([rule]), block)
      if (!isExact(block)) this.withWildcard.push(block)
    }
    return undefined
  }

  private pastLimits(sources: string[], rule: Instruction): Refusal | undefined {
    if (this.flavour === 'netlify') return undefined
    const valueAt = (source: string): string => headerValue([...(this.bySource.get(source) ?? []), rule])
    if (sources.some((source) => valueAt(source).length > LONGEST_CLOUDFLARE_VALUE))
      return { reason: 'a line of _headers would be longer than Cloudflare reads', fix: 'Name fewer crawlers' }
    const all = new Set([...this.theirs.map(({ source }) => source), ...this.bySource.keys(), ...sources])
    if (all.size <= MOST_CLOUDFLARE_RULES) return undefined
    return {
      reason: `_headers would pass Cloudflare's ${MOST_CLOUDFLARE_RULES} rules`,
      fix: 'Use fewer, wider patterns. A rule with exceptions needs one for each file',
    }
  }

  private clashOf(block: HeaderBlock): Refusal | undefined {
    const { flavour } = this
    const value = headerValue(block.instructions)
    const meets = (other: HeaderBlock): boolean => shareUrls(patternOf(block), patternOf(other))
    // Netlify lets a later header replace an earlier one. Cloudflare joins them, so a crawler's name covers the next.
    // Only Cloudflare reads a block for a host.
    const isJoined = (source: string): boolean =>
      flavour === 'cloudflare' || [source, block.source].some((each) => !each.startsWith('/'))
    const differs = ({ source, instructions }: HeaderBlock): boolean =>
      instructions.length > 0 &&
      headerValue(instructions) !== value &&
      (!isJoined(source) || [...block.instructions, ...instructions].some(({ userAgent }) => userAgent))
    // Lines for the same path go into one block.
    const clashes = (other: HeaderBlock): boolean => other.source !== block.source && differs(other) && meets(other)

    const detaching = flavour !== 'netlify' && this.theirs.find((other) => other.detaches && meets(other))
    if (detaching)
      return {
        reason: `in _headers, "! X-Robots-Tag" under ${quote(detaching.source)} may remove it again`,
        fix: 'Delete that line, and list in the config only the paths that should have the rule',
      }
    const usersOwn = this.theirs.find(clashes)
    if (usersOwn) return replacedHeader(usersOwn.source, '_headers')
    this.inToml ??= flavour === 'cloudflare' ? [] : blocksInNetlifyToml(this.root)
    const fromToml = this.inToml.find((other) => meets(other) && differs(other))
    if (fromToml) return replacedHeader(fromToml.source, 'netlify.toml')
    const earlier = isExact(block)
      ? this.withWildcard.find(clashes)
      : [...this.byValue].flatMap(([other, blocks]) => (other !== value && blocks.find(clashes)) || [])[0]
    if (!earlier) return undefined
    const reason = `in _headers, it would not add up with the rule for ${quote(earlier.source)}`
    return { reason, fix: "Give them paths that don't overlap" }
  }
}
