// Our tags in one page. Every other byte of it stays as it is.

import { addUp, type Instruction } from '@robotsmith/core/protocol'
import type { Parser } from 'htmlparser2'
import { htmlParser } from '../files/parsers.js'

/** The attribute by which a later build tells our tags from the user's own. */
const MARK = 'data-robotsmith'
const HAS_MARK = new RegExp(MARK, 'i')
/** An earlier release could put its tag inside another's attribute, and the two then read as one tag. */
const OUR_TAG_AT_END = /<meta name="[^"]*" content="[^"]*" data-robotsmith>$/
/** A browser looks for the charset only this far, so our tags must not push it back. */
const CHARSET_REACH = 1024
const MAY_PRECEDE_CHARSET = ['html', 'head', 'title', 'meta', 'link', 'base', 'script', 'style']

/** Latin-1 maps bytes to characters one to one, so a page in any encoding that extends ASCII stays whole. */
function editText(page: Buffer, edit: (html: string) => string): Buffer {
  const start = page.length % 2 === 0 ? page.toString('hex', 0, 2) : ''
  if (start === 'feff') return editText(Buffer.from(page).swap16(), edit).swap16()
  const encoding = start === 'fffe' ? 'utf16le' : 'latin1'
  const html = page.toString(encoding)
  const edited = edit(html)
  return edited === html ? page : Buffer.from(edited, encoding)
}

export interface Marks {
  rules: readonly Instruction[]
  /** The path of our script, if the page needs it. */
  script?: string
}

/** False only for a page, read as Latin-1, that has no tag of ours. One in UTF-16 can't be searched in this way. */
export const mayHaveMarks = (html: string): boolean => /^(\xfe\xff|\xff\xfe)/.test(html) || HAS_MARK.test(html)

/** A page with these marks in place of any earlier ones. */
export function retag(page: Buffer, { rules, script }: Marks): Buffer {
  return editText(page, (html) => {
    const bare = HAS_MARK.test(html) ? withoutOurTags(html) : html
    // A file without markup, such as Google's site verification, must stay exactly as it is.
    if ((rules.length === 0 && !script) || !bare.includes('<')) return bare
    const { at, isXml } = placeForTags(bare)
    const [flag, end] = isXml ? ['=""', ' />'] : ['', '>']
    // unhead overwrites a tag that has the name of one of its own. It tells a crawler's apart by `data-hid`, but
    // "robots" only by its case, which crawlers ignore.
    const tags = addUp(rules).map(({ userAgent, directives }) => {
      const [name, id] = userAgent ? [userAgent, ' data-hid="robotsmith"'] : ['Robots', '']
      return `<meta name="${name}" content="${directives.join(', ')}"${id} ${MARK}${flag}${end}`
    })
    if (script)
      tags.push(
        `<script src="${script.replaceAll('&', '&amp;')}" defer${flag} ${MARK}${flag}${nonceOf(bare)}></script>`,
      )
    return bare.slice(0, at) + tags.join('') + bare.slice(at)
  })
}

/**
 * The attribute that lets our script run under the page's content security policy. A nonce is often a placeholder
 * that a server fills in, so it keeps its spelling.
 */
function nonceOf(html: string): string {
  if (!/nonce/i.test(html)) return ''
  const found: { ofScript?: string; ofPage?: string } = {}
  const parser: Parser = htmlParser(
    {
      onopentag(tag, { nonce, ngcspnonce, name, property, content }) {
        const isNonceTag = tag === 'meta' && (property ?? name) === 'csp-nonce'
        found.ofPage ||= isNonceTag ? nonce || content : ngcspnonce
        if (tag === 'script') found.ofScript ||= nonce
        if (found.ofScript) parser.pause()
      },
    },
    { decodeEntities: false },
  )
  parser.write(html)
  const nonce = found.ofScript || found.ofPage
  return nonce ? ` nonce="${nonce.replaceAll('"', '&quot;')}"` : ''
}

/** What our tags in a page say, however they are spelled. */
export function marksIn(page: Buffer): string {
  const found: string[] = []
  const parser = htmlParser({
    onopentag(_, attributes) {
      if (MARK in attributes) found.push(attributes.src ?? `${attributes.name?.toLowerCase()}:${attributes.content}`)
    },
  })
  editText(page, (html) => {
    parser.end(html)
    return html
  })
  return found.sort().join('|').replaceAll(' ', '')
}

function withoutOurTags(html: string): string {
  let [kept, from, isInOurScript] = ['', 0, false]
  const parser: Parser = htmlParser({
    onopentag(name, attributes) {
      if (!['meta', 'script'].includes(name) || !(MARK in attributes)) return
      const tag = html.slice(parser.startIndex, parser.endIndex + 1)
      kept += html.slice(from, parser.startIndex + Math.max(tag.search(OUR_TAG_AT_END), 0))
      from = parser.endIndex + 1
      isInOurScript = name === 'script'
    },
    onclosetag(_, isImplied) {
      // Prettier may put the bracket of an end tag on the next line.
      if (isInOurScript && !isImplied) from = html.indexOf('>', parser.endIndex) + 1
      isInOurScript = false
    },
  })
  parser.end(html)
  return kept + html.slice(from)
}

/** After the charset, or else at the start of the head, whose own tags are optional in HTML. */
function placeForTags(html: string): { at: number; isXml: boolean } {
  const place = { at: /^(\xef\xbb\xbf|\ufeff)?/.exec(html)?.[0].length ?? 0, isXml: false }
  const parser: Parser = htmlParser({
    onprocessinginstruction() {
      place.at = parser.endIndex + 1
    },
    onopentag(name, attributes) {
      place.isXml ||= name === 'html' && 'xmlns' in attributes
      const isCharset =
        name === 'meta' && ('charset' in attributes || /^content-type$/i.test(attributes['http-equiv'] ?? ''))
      if (name === 'html' || name === 'head' || isCharset) place.at = parser.endIndex + 1
      const isPastCharset = isCharset || (name !== 'html' && parser.endIndex > CHARSET_REACH)
      if (isPastCharset || !MAY_PRECEDE_CHARSET.includes(name)) parser.pause()
    },
  })
  parser.write(html)
  return place
}
