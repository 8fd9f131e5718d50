import { addTo } from '@robotsmith/core/collections'
import { listSome } from '@robotsmith/core/diagnostics'
import {
  type Change,
  describeDiff,
  describeIndexing,
  diff,
  diffIndexing,
  type Section,
  UNNAMED,
} from '@robotsmith/core/diff'
import { PRODUCTION } from '@robotsmith/core/environment'
import { type Html, html, readablePath } from './html.js'
import type { View } from './view.js'

const MOST_CHANGES = 20

export function fileSection(view: View, deciding: ReadonlySet<number>): Html {
  const { state, file } = view
  const lines = file.text
    .trimEnd()
    .split('\n')
    .map((text, index) => {
      const keyEnd = text.startsWith('#') ? text.length : text.indexOf(':') + 1
      const content = html`<span>${text.slice(0, keyEnd)}</span>${text.slice(keyEnd)}`
      return html`<li id="line-${index + 1}">${deciding.has(index + 1) ? html`<mark>${content}</mark>` : content}</li>`
    })
  return html`${state.env !== PRODUCTION && differences(view)}
<section aria-labelledby="file-title">
<h2 id="file-title">robots.txt <a id="raw" href="/robots.txt?env=${encodeURIComponent(state.env)}">Plain text</a></h2>
<ol id="lines" class="file" tabindex="0" aria-labelledby="file-title">${lines}</ol>
</section>`
}

const changeLine = ({ verb, text, note = '', isWholeSite }: Change): Html =>
  html`<dd><span class="${verb}">${verb}</span> ${isWholeSite ? html`<strong>${text}</strong>` : html`<code>${readablePath(text)}</code>`} ${readablePath(note)}</dd>`

function differences({ generated, file }: View): Html {
  const changes = diff(generated.file.text, file.text)
  const indexing = diffIndexing(generated.file.environment.indexing, file.environment.indexing).map(describeIndexing)
  const isNamed = (name: string): boolean => [generated.file, file].some(({ reading }) => reading.named.has(name))
  // Search engines are among the unnamed crawlers of most files, and are what a reader looks for.
  const titleOf = (names: string[]): string => {
    const isAmong = (engine: string): boolean =>
      isNamed(engine) ? names.some((name) => name.toLowerCase() === engine) : names.includes(UNNAMED)
    const listed = listSome(names, 4)
    return ['googlebot', 'bingbot'].every(isAmong)
      ? `Search engines, ${listed.replace(/^Any /, 'any ')}`
      : listed || 'The file'
  }
  const ofFile = changesByCrawlers(describeDiff(changes, { before: generated.file.text, after: file.text }))
  const parts = ofFile.map(([names, all]): [string, Change[]] => [titleOf(names), all])
  if (indexing.length > 0) parts.push(['Indexing rules', indexing])
  const sections = parts.map(
    ([title, all]) => html`<dt>${title}</dt>
${all.slice(0, MOST_CHANGES).map(changeLine)}
${all.length > MOST_CHANGES && html`<dd>and ${all.length - MOST_CHANGES} more</dd>`}`,
  )
  return html`<section aria-labelledby="differences">
<h2 id="differences">Against production</h2>
${sections.length > 0 ? html`<dl class="changes">${sections}</dl>` : changes.exact && html`<p class="note">The file and the indexing rules mean the same to every crawler.</p>`}
${!changes.exact && html`<p class="note">There are too many wildcards to compare them all, so more may differ.</p>`}
</section>`
}

/** Each change once, under all the crawlers that it is for. Losses come first. */
function changesByCrawlers(sections: Section[]): [names: string[], changes: Change[]][] {
  const merged = new Map<string, { change: Change; names: string[] }>()
  for (const { userAgents, changes } of sections)
    for (const change of changes) {
      const key = JSON.stringify(change)
      merged.set(key, { change, names: [...(merged.get(key)?.names ?? []), ...userAgents] })
    }
  const rankOf = ({ isWholeSite, verb }: Change): number => [isWholeSite, verb === 'loses', true].indexOf(true)
  const byNames = new Map<string, Change[]>()
  for (const { change, names } of [...merged.values()].sort((a, b) => rankOf(a.change) - rankOf(b.change)))
    addTo(byNames, names.join('\n'), change)
  return [...byNames].map(([names, changes]) => [names.split('\n'), changes])
}
