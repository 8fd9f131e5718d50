import { readFileSync } from 'node:fs'
import { writeAtomically } from '../write-file.js'

const TAG = '<meta name="robots" content="noindex">'

// All that may come before the head's content. The head's own tags are optional in HTML.
const PREAMBLE =
  /^(?:\xef\xbb\xbf)?(?:\s*(?:<!--.*?-->|<[!?][^>]*>|<(?:html|head)(?:\s(?:"[^"]*"|'[^']*'|[^>"'])*)?>))*/is

export function addNoindexTag(file: string): void {
  // Latin-1 maps bytes to characters one to one, so a page in any ASCII-based encoding stays whole.
  const html = readFileSync(file, 'latin1')
  const at = PREAMBLE.exec(html)?.[0].length ?? 0
  // A file without markup, such as Google's site verification, must stay exactly as it is.
  if (!html.includes('<') || html.startsWith(TAG, at)) return
  writeAtomically(file, Buffer.from(html.slice(0, at) + TAG + html.slice(at), 'latin1'))
}
