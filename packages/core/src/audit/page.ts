import { Parser } from 'htmlparser2'
import { type Instruction, isNoindex, readInstructions } from '../protocol/indexing.js'
import { decode } from './decode.js'
import { MIB } from './folder.js'

/** What the checks need of a page. URLs are as written. */
export interface Page {
  /** The noindex of its meta tags, for whichever crawler. */
  noindex: Instruction[]
  /** The scripts, styles and images that it loads. */
  resources: Set<string>
  /** The images for a link preview, from `og:image` and `twitter:image`. */
  cards: { og: Set<string>; twitter: Set<string> }
  links: Set<string>
  baseHref?: string
  canonical?: string
}

type Attributes = Record<string, string | undefined>

export const MOST_PAGE_BYTES = 15 * MIB
/** The parser's work for each tag grows with the depth. */
const DEEPEST = 2000
/** The only elements that change how their content is read. */
const CONTAINERS = new Set(['template', 'svg', 'math', 'foreignObject'])

/** HTML lets many end tags be left out, which htmlparser2 would take for ever deeper nesting. We need no tree. */
class FlatParser extends Parser {
  protected override isVoidElement(name: string): boolean {
    return !CONTAINERS.has(name)
  }
}

export function readPage(bytes: Buffer, contentType?: string | null): Page {
  const page: Page = {
    noindex: [],
    resources: new Set(),
    cards: { og: new Set(), twitter: new Set() },
    links: new Set(),
  }
  let depth = 0
  let templates = 0
  new FlatParser({
    onopentag(tag, attributes: Attributes) {
      if (++depth > DEEPEST) throw new Error(`its elements nest more than ${DEEPEST} deep`)
      // What is in a template isn't loaded.
      if (tag === 'template') templates++
      if (templates > 0) return
      const { rel = '', href } = attributes
      if (tag === 'meta') readMeta(page, attributes)
      else if (tag === 'base') page.baseHref ??= href
      else if (tag === 'link' && rel.toLowerCase() === 'canonical') page.canonical ??= href
      else if ((tag === 'a' || tag === 'area') && href) page.links.add(href)
      else for (const url of loadedBy(tag, attributes)) if (url?.trim()) page.resources.add(url)
    },
    onclosetag(tag) {
      depth--
      if (tag === 'template') templates--
    },
  }).end(decode(bytes, contentType))
  return page
}

function readMeta({ cards, noindex }: Page, { name = '', property = '', content = '' }: Attributes): void {
  if (!content.trim()) return
  const key = name.trim().toLowerCase()
  for (const each of [key, property.trim().toLowerCase()]) {
    if (/^og:image(:url|:secure_url)?$/.test(each)) cards.og.add(content)
    if (/^twitter:image(:src)?$/.test(each)) cards.twitter.add(content)
  }
  // Any other name than "robots" may be a crawler's.
  const found = key ? readInstructions(content).find((each) => isNoindex(each) && !each.userAgent) : undefined
  if (found) noindex.push(key === 'robots' ? found : { ...found, userAgent: key })
}

function loadedBy(tag: string, attributes: Attributes): (string | undefined)[] {
  const { src, srcset = '', rel = '', as = '', href } = attributes
  switch (tag) {
    case 'script':
      return [src]
    case 'img':
      return [src, ...candidates(srcset)]
    case 'source':
      return candidates(srcset)
    case 'link':
      return /\b(stylesheet|modulepreload)\b/i.test(rel) ||
        (/\bpreload\b/i.test(rel) && /^(script|style|image)$/i.test(as))
        ? [href]
        : []
    case 'astro-island':
      return [attributes['component-url'], attributes['renderer-url']]
    default:
      return []
  }
}

/** A URL in a srcset may hold commas, so it ends only at white space. */
const candidates = (srcset: string): string[] =>
  [...srcset.matchAll(/([^\s,]+(?:,+[^\s,]+)*)(?:\s[^,]*)?/g)].map(([, url]) => url ?? '')
