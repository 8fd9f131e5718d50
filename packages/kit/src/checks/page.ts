import { keepsOutOfSearch } from '@robotsmith/core/generate'
import { type Instruction, readInstructions } from '@robotsmith/core/protocol'
import { htmlParser } from '../files/parsers.js'
import { decode } from '../input/decode.js'

/** What the checks need of a page. URLs are as written. */
export interface Page {
  /** What in its meta tags keeps it out of search results, for whichever crawler. */
  noindex: (Instruction & { isOurs: boolean })[]
  /** The scripts, styles, images and data that it loads. */
  resources: Set<string>
  icons: Set<string>
  /** The images for a link preview, from `og:image` and `twitter:image`. */
  cards: { og: Set<string>; twitter: Set<string> }
  links: Set<string>
  /** The page in each language, from its `hreflang` links. */
  translations: Set<string>
  baseHref?: string
  canonical?: string
  /** Where a refresh tag sends the browser. */
  refresh?: string
  /** Our script, which adds the robots tags for the page's address. */
  script?: string
}

type Attributes = Record<string, string | undefined>

export const MOST_PAGE_BYTES = 15 * 1024 * 1024
/** The parser's work for each tag grows with the depth. */
const DEEPEST = 2000
/** The only elements that change how their content is read. */
const CONTAINERS = new Set(['template', 'svg', 'math', 'foreignObject'])
/** A refresh after ten seconds or more is a timeout, not a redirect. */
const PROMPT_REFRESH = /^\s*\d\s*[;,]\s*(?:url\s*=\s*)?['"]?([^'"]+)/i

/** HTML lets many end tags be left out, which htmlparser2 would take for ever deeper nesting. We need no tree. */
const WITHOUT_TREE = { isVoidElement: (name: string): boolean => !CONTAINERS.has(name) }

export function readPage(bytes: Buffer, contentType?: string | null): Page {
  const page: Page = {
    noindex: [],
    resources: new Set(),
    icons: new Set(),
    cards: { og: new Set(), twitter: new Set() },
    links: new Set(),
    translations: new Set(),
  }
  let depth = 0
  let templates = 0
  const parser = htmlParser({
    onopentag(tag, attributes: Attributes) {
      if (++depth > DEEPEST) throw new Error(`its elements nest more than ${DEEPEST} deep`)
      // What is in a template isn't loaded.
      if (tag === 'template') templates++
      if (templates > 0) return
      const { rel = '', href } = attributes
      if (tag === 'script' && 'data-robotsmith' in attributes) page.script ??= attributes.src
      if (tag === 'meta') readMeta(page, attributes)
      else if (tag === 'base') page.baseHref ??= href
      else if (tag === 'link' && rel.toLowerCase() === 'canonical') page.canonical ??= href
      else if (tag === 'link' && /(^|\s)(apple-touch-)?icon(\s|$)/i.test(rel) && href) page.icons.add(href)
      else if (tag === 'link' && href && isTranslation(attributes)) page.translations.add(href)
      else if ((tag === 'a' || tag === 'area') && href) page.links.add(href)
      else for (const url of loadedBy(tag, attributes)) if (url?.trim()) page.resources.add(url)
    },
    onclosetag(tag) {
      depth--
      if (tag === 'template') templates--
    },
  })
  Object.assign(parser, WITHOUT_TREE)
  parser.end(decode(bytes, contentType))
  return page
}

/** `x-default` names a page that chooses a language, and a link with a type may be a feed. */
const isTranslation = ({ rel = '', hreflang = '', type = 'text/html' }: Attributes): boolean =>
  /\balternate\b/i.test(rel) && !/^(x-default)?$/i.test(hreflang.trim()) && type === 'text/html'

function readMeta(page: Page, attributes: Attributes): void {
  const { name = '', property = '', content = '', 'http-equiv': header } = attributes
  if (!content.trim()) return
  const { cards, noindex } = page
  if (header?.toLowerCase() === 'refresh') page.refresh ??= PROMPT_REFRESH.exec(content)?.[1]
  const key = name.trim().toLowerCase()
  for (const each of [key, property.trim().toLowerCase()]) {
    if (/^og:image(:url|:secure_url)?$/.test(each)) cards.og.add(content)
    if (/^twitter:image(:src)?$/.test(each)) cards.twitter.add(content)
  }
  // Any other name than "robots" may be a crawler's.
  const found = key ? readInstructions(content).find((each) => keepsOutOfSearch(each) && !each.userAgent) : undefined
  if (found)
    noindex.push({ ...found, userAgent: key === 'robots' ? undefined : key, isOurs: 'data-robotsmith' in attributes })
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
        (/\bpreload\b/i.test(rel) && /^(script|style|image|fetch)$/i.test(as))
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
