import { listSome } from '../../diagnostics/text.js'
import { type Html, html } from './html.js'

const NAMES_IN_VIEW = 8
const MOST_NAMES = 500

/** A long list of crawlers is folded, so that it doesn't bury the answers. */
export function nameList(lead: string, names: string[]): Html {
  if (names.length <= NAMES_IN_VIEW) return html`<div class="note">${lead} ${names.join(', ')}</div>`
  return html`<details class="note"><summary>${lead} ${names.length} crawlers</summary>${listSome(names, MOST_NAMES)}</details>`
}
