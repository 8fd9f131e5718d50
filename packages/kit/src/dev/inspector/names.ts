import { findCrawler, type Purpose } from '@robotsmith/core/crawlers'
import { listSome } from '@robotsmith/core/diagnostics'
import { type Html, html } from './html.js'

const PURPOSES: Record<Purpose, string> = {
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

/** Crawlers under the labels of their purposes. Those that we don't know come last. */
export function byPurpose(names: string[], unknownLabel: string): [label: string, names: string[]][] {
  return [...Object.entries(PURPOSES), [undefined, unknownLabel] as const]
    .map(([purpose, label]): [string, string[]] => [
      label,
      names.filter((name) => findCrawler(name)?.purpose === purpose),
    ])
    .filter(([, members]) => members.length > 0)
}

/** A long list of crawlers is folded, so that it doesn't bury the answers. */
export function nameList(lead: string, names: string[]): Html {
  if (names.length <= NAMES_IN_VIEW) return html`<div class="note">${lead} ${names.join(', ')}</div>`
  const groups = byPurpose(names, 'Others')
  const lists = groups.map(
    ([label, members]) => html`<p><strong>${label}:</strong> ${listSome(members, MOST_NAMES)}</p>`,
  )
  const purposes = groups.map(([label]) => label).join(' · ')
  return html`<details class="note"><summary>${lead} ${names.length} crawlers: ${purposes}</summary>${lists}</details>`
}
