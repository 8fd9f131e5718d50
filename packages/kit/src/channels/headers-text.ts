// The text of a `_headers` file, as Netlify and Cloudflare read it. It is handled as Latin-1, so its bytes stay.
import { addUp, headerValue, type Instruction, readInstructions } from '@robotsmith/core/protocol'

/** Follows each line of ours, so that a later build can take it out and leave the user's own. */
const MARK = '  # Added by robotsmith'

export interface HeaderBlock {
  /** As written: `/drafts/*`, or `https://:project.pages.dev/*`. */
  source: string
  instructions: Instruction[]
  /** It has `! X-Robots-Tag`, with which Cloudflare drops what earlier blocks set. */
  detaches?: boolean
}

/** Parts of the text that each start at a block's first line, but for one that may stand before them all. */
const partsOf = (text: string): string[] => text.split(/(?<=[\r\n])(?=[ \t]*(?:\/|https:\/\/))/)

const sourceOf = (part: string): string | undefined =>
  /^(?:\xef\xbb\xbf|\ufeff)?[ \t]*((?:\/|https:\/\/)[^\r\n]*)/.exec(part)?.[1]?.trim()

export function readBlocks(text: string): HeaderBlock[] {
  return partsOf(text).flatMap((part) => {
    const source = sourceOf(part)
    const values = [...part.matchAll(/^[ \t]*x-robots-tag[ \t]*:(.*)/gim)].map(([, value]) => value)
    const detaches = /^[ \t]*![ \t]+x-robots-tag[ \t]*$/im.test(part)
    return source ? { source, instructions: readInstructions(values.join()), detaches } : []
  })
}

/** A block's path, in the language of robots.txt. */
export const patternOf = ({ source }: HeaderBlock): string =>
  `${source.replace(/^https:\/\/[^/]*/, '').replace(/:\w+/g, '*')}$`

/** Whether a block is for one path, on every host. */
export const isExact = ({ source }: HeaderBlock): boolean => !/[*:]/.test(source)

export function withoutOurLines(text: string): string {
  const ours = new RegExp(`^  X-Robots-Tag: .*\\r?\\n${MARK}\\r?\\n`, 'gm')
  return partsOf(text)
    .map((part) => {
      const rest = part.replace(ours, '')
      return rest !== part && rest.trim() === sourceOf(part) ? '' : rest
    })
    .join('')
}

/** On Cloudflare a second block for a path replaces the first, so our lines join the block that is there. */
export function withBlocks(text: string, blocks: HeaderBlock[]): string {
  const lineEnd = text.includes('\r\n') ? '\r\n' : '\n'
  const ended = (part: string): string => (!part || part.endsWith('\n') ? part : part + lineEnd)
  const lines = (instructions: Instruction[]): string =>
    instructions.length > 0 ? `  X-Robots-Tag: ${headerValue(instructions)}${lineEnd}${MARK}${lineEnd}` : ''

  const parts = partsOf(text)
  const positions = new Map(parts.map((part, index) => [sourceOf(part), index]))
  const added = blocks.map(({ source, instructions }) => {
    const at = positions.get(source)
    if (at === undefined) return source + lineEnd + lines(instructions)
    // A crawler's name covers all that follows it, so the user's own lines go between ours.
    const all = addUp(instructions)
    const [, first = '', rest = ''] = /^([^\r\n]*(?:\r\n|\r|\n)?)(.*)$/s.exec(parts[at] ?? '') ?? []
    const named = lines(all.filter(({ userAgent }) => userAgent))
    parts[at] = ended(first) + lines(all.filter(({ userAgent }) => !userAgent)) + (named ? ended(rest) + named : rest)
    return ''
  })
  return added.some(Boolean) ? ended(parts.join('')) + added.join('') : parts.join('')
}
