import type { Purpose } from '../../crawlers/crawler.js'
import { crawlers, findCrawler, USAGE_TOKEN } from '../../crawlers/registry.js'
import { basePath } from '../../generate/sitemaps.js'
import { examplePath, matchesEverything } from '../../protocol/pattern.js'
import { type Html, html } from './html.js'
import type { View } from './view.js'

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
const MOST_PATHS = 24
const MOST_OWN_NAMES = 200

export function grid(view: View): Html {
  const { generated, file } = view
  const { reading } = file
  // Production's paths too, so that a closed file shows what it closes.
  const scopes = [...generated.file.environment.scopes, ...file.environment.scopes]
  const rules = scopes.flatMap((scope) => [...scope.values()]).flatMap(({ groups }) => groups)
  const patterns = [...new Set(rules)].flatMap((statement) => statement.rules.map(({ pattern }) => pattern))
  const all = [
    ...new Set([
      basePath(generated.facts.base),
      ...patterns.filter((pattern) => !matchesEverything(pattern)).map(examplePath),
    ]),
  ]
  const paths = all.slice(0, MOST_PATHS)

  const cells = (names: string[]): Html[] =>
    paths.map((path) => {
      const open = names.filter((name) => reading.match(name, path).allowed).length
      const [kind, text] =
        open === names.length
          ? ['allowed', 'Yes']
          : open === 0
            ? ['blocked', 'No']
            : ['mixed', `${open} of ${names.length}`]
      return html`<td><span class="badge ${kind}">${text}</span></td>`
    })
  const rows = (id: string, label: string, names: string[]): Html => html`<tbody>
<tr><th scope="row"><button type="button" id="open-${id}" aria-expanded="false">${label} <small>${names.length}</small></button></th>${cells(names)}</tr>
${names.map((name) => html`<tr class="crawler"><th scope="row">${name}</th>${cells([name])}</tr>`)}
</tbody>`

  const named = reading.groups.flatMap(({ userAgents }) => userAgents.map(({ name }) => name))
  const own = named
    .filter((name) => name !== '*' && name !== USAGE_TOKEN && !findCrawler(name))
    .slice(0, MOST_OWN_NAMES)
  const tokensFor = (id: string): string[] => crawlers.filter(({ purpose }) => purpose === id).map(({ token }) => token)
  return html`<h2 id="grid-title">Who may crawl what</h2>
<div id="table" class="scroll" tabindex="0" role="group" aria-labelledby="grid-title"><table>
<thead><tr><th scope="col">Crawlers</th>${paths.map((path) => html`<th scope="col"><code>${path}</code></th>`)}</tr></thead>
${Object.entries(PURPOSES).map(([id, label]) => rows(id, label, tokensFor(id)))}
${own.length > 0 && rows('own', 'Named by you', own)}
<tbody><tr><th scope="row" class="rest">Any other</th>${cells(['*'])}</tr></tbody>
</table></div>
<p class="note">${all.length > paths.length && `The first ${paths.length} of ${all.length} paths. `}The purposes are model-labelled.</p>`
}
