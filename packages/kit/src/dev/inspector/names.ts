import { findCrawler, type Purpose } from '@robotsmith/core/crawlers'
import { listSome } from '@robotsmith/core/diagnostics'
import { type Html, html } from './html.js'

export const PURPOSES: Record<Purpose, string> = {
  search: 'Search',
  'ai-training': 'AI training',
  'ai-search': 'AI search',
  'ai-user': 'AI, for a user',
  ads: 'Ads',
  social: 'Link previews',
  seo: 'SEO tools',
  archive: 'Archives',
  other: 'Other known',
}
const NAMES_IN_VIEW = 8
const MOST_NAMES = 500

/** A long list of crawlers is folded, so that it doesn't bury the answers. */
export function nameList(lead: string, names: string[]): Html {
  if (names.length <= NAMES_IN_VIEW) return html`<div class="note">${lead} ${names.join(', ')}</div>`
  const groups = [...Object.entries(PURPOSES), [undefined, 'Others']]
    .map(([purpose, label]) => ({ label, members: names.filter((name) => findCrawler(name)?.purpose === purpose) }))
    .filter(({ members }) => members.length > 0)
  const lists = groups.map(
    ({ label, members }) => html`<p><strong>${label}:</strong> ${listSome(members, MOST_NAMES)}</p>`,
  )
  const purposes = groups.map(({ label }) => label).join(' · ')
  return html`<details class="note"><summary>${lead} ${names.length} crawlers: ${purposes}</summary>${lists}</details>`
}
