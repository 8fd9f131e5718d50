import { Parser } from 'htmlparser2'

export interface Page {
  isNoindex: boolean
  /** The scripts, styles and images that it loads, as written. */
  resources: Set<string>
  baseHref?: string
  canonical?: string
}

type Attributes = Record<string, string | undefined>

/** The parser's work for each tag grows with the depth. */
const DEEPEST = 2000

const saysNoindex = (value: string): boolean =>
  /(^|[\s,])(noindex|none)\s*($|[\s,;])/i.test(value.replace(/max-[\w-]+:\s*none/gi, ''))

export function readPage(html: string, agent: string): Page {
  const page: Page = { isNoindex: false, resources: new Set() }
  let depth = 0
  let templates = 0
  new Parser({
    onopentag(tag, attributes: Attributes) {
      if (++depth > DEEPEST) throw new Error(`its elements nest more than ${DEEPEST} deep`)
      // What is in a template isn't loaded.
      if (tag === 'template') templates++
      if (templates > 0) return
      const { name = '', content = '', rel = '', href } = attributes
      if (tag === 'meta' && ['robots', agent.toLowerCase()].includes(name.trim().toLowerCase()))
        page.isNoindex ||= saysNoindex(content)
      else if (tag === 'base') page.baseHref ??= href
      else if (tag === 'link' && rel.toLowerCase() === 'canonical') page.canonical ??= href
      else for (const url of loadedBy(tag, attributes)) if (url?.trim()) page.resources.add(url)
    },
    onclosetag(tag) {
      depth--
      if (tag === 'template') templates--
    },
  }).end(html)
  return page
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
