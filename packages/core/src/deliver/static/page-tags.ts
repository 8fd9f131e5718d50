import { addUp, type Instruction } from '../../protocol/indexing.js'

// All that may come before the head's content. The head's own tags are optional in HTML.
const PREAMBLE =
  /^(?:\xef\xbb\xbf)?(?:\s*(?:<!--.*?-->|<[!?][^>]*>|<(?:html|head)(?:\s(?:"[^"]*"|'[^']*'|[^>"'])*)?>))*/is

// A browser looks for the charset only in a page's first 1,024 bytes, so our tags must not push it back.
const UP_TO_CHARSET =
  /^(?:\s*(?:<!--(?:(?!-->).)*-->|<title[^<]*<\/title>|<(?:meta|link|base)\b[^>]*>))*?\s*<meta\b[^>]*charset[^>]*>/is
const CHARSET_REACH = 1024

/** Our tags carry a mark, so that a later build can take them out and leave the user's own. */
const OUR_TAG = /<meta name="[^"]*" content="[^"]*" data-robotsmith>/g

function retagText(html: string, rules: readonly Instruction[]): string {
  const bare = html.replace(OUR_TAG, '')
  // A file without markup, such as Google's site verification, must stay exactly as it is.
  if (rules.length === 0 || !html.includes('<')) return bare
  const tags = addUp(rules).map(
    ({ userAgent = 'robots', directives }) =>
      `<meta name="${userAgent}" content="${directives.join(', ')}" data-robotsmith>`,
  )
  const head = PREAMBLE.exec(bare)?.[0].length ?? 0
  const at = head + (UP_TO_CHARSET.exec(bare.slice(head, CHARSET_REACH))?.[0].length ?? 0)
  return bare.slice(0, at) + tags.join('') + bare.slice(at)
}

/** A page with our tags for `rules` in place of any earlier ones. Every other byte stays. */
export function retag(page: Buffer, rules: readonly Instruction[]): Buffer {
  const mark = page.length % 2 === 0 ? page.toString('hex', 0, 2) : ''
  if (mark === 'feff') return retag(Buffer.from(page).swap16(), rules).swap16()
  // Latin-1 maps bytes to characters one to one, so a page in any ASCII-based encoding stays whole.
  const encoding = mark === 'fffe' ? 'utf16le' : 'latin1'
  return Buffer.from(retagText(page.toString(encoding), rules), encoding)
}
