import { addTo } from '@robotsmith/core/collections'
import { crawlers, findCrawler, USAGE_TOKEN } from '@robotsmith/core/crawlers'
import { basePath } from '@robotsmith/core/generate'
import {
  type CrawlerRules,
  examplePath,
  matchesEverything,
  pathOf,
  type Reading,
  type Rule,
} from '@robotsmith/core/protocol'
import { type Html, html, readablePath } from './html.js'
import { byPurpose, nameList } from './names.js'
import { decidingLine, verdictBadge } from './verdicts.js'
import { linkTo, type View } from './view.js'

interface Column {
  label: string
  members: { name: string; obeyed: CrawlerRules }[]
}

const PATHS_ON_A_PAGE = 250

/** A row for each path, since a path can be long and there can be thousands. */
export function grid(view: View): Html {
  const columns = columnsOf(view.file.reading)
  const paths = pathsOf(view)
  const pages = Math.ceil(paths.length / PATHS_ON_A_PAGE)
  const page = Math.min(view.state.page, pages)
  const first = (page - 1) * PATHS_ON_A_PAGE
  const shown = paths.slice(first, first + PATHS_ON_A_PAGE)
  const link = (label: string, to: number): Html | false =>
    to >= 1 && to <= pages && html` <a ${linkTo(view.state, 'page', to)}>${label}</a>`
  return html`<h2 id="grid-title">Who may crawl what</h2>
<p class="note">Each rule has an example path here. Open one to see the crawlers by name. The purposes are model-labelled.</p>
${pages > 1 && html`<p id="pages">Paths ${first + 1} to ${first + shown.length} of ${paths.length}.${link('Previous', page - 1)}${link('Next', page + 1)}</p>`}
<table aria-labelledby="grid-title">
<thead><tr><th scope="col">Path</th>${columns.map(({ label }) => html`<th scope="col">${label}</th>`)}</tr></thead>
${shown.map((path) => row(path, columns))}
</table>`
}

/** The last is for crawlers that the file doesn't name. */
function columnsOf(reading: Reading): Column[] {
  const named = reading.groups.flatMap(({ userAgents }) => userAgents.map(({ name }) => name))
  const own = named.filter((name) => name !== '*' && name !== USAGE_TOKEN && !findCrawler(name))
  const tokens = crawlers.map(({ token }) => token)
  return [
    ...byPurpose([...tokens, ...own], 'Named by you').map(([label, names]) => ({
      label,
      members: names.map((name) => ({ name, obeyed: reading.obeyedBy(name) })),
    })),
    { label: 'Any other', members: [{ name: 'any other crawler', obeyed: reading.obeyedBy('*') }] },
  ]
}

/** The groups' own paths come before the shared ones, since crawlers differ there. */
function pathsOf({ generated, file }: View): string[] {
  // Production's paths too, so that a closed file shows what it closes.
  const targets = [...generated.file.environment.scopes, ...file.environment.scopes].flatMap((scope) => [
    ...scope.values(),
  ])
  const ordered = [...targets.filter(({ name }) => name !== '*'), ...targets.filter(({ name }) => name === '*')]
  const statements = new Set(ordered.flatMap(({ groups }) => groups))
  const patterns = [...statements].flatMap(({ rules }) => rules.map(({ pattern }) => pattern))
  const examples = patterns.filter((pattern) => !matchesEverything(pattern)).map(examplePath)
  return [...new Set([basePath(generated.facts.base), ...examples])]
}

function row(path: string, columns: Column[]): Html {
  const encoded = pathOf(path)
  const decided = new Map<CrawlerRules, Rule | undefined>()
  const namesByRule = new Map<Rule | undefined, string[]>()
  const answers = columns.map(({ label, members }) => {
    let open = 0
    for (const { name, obeyed } of members) {
      if (!decided.has(obeyed)) decided.set(obeyed, obeyed.decide(encoded))
      const rule = decided.get(obeyed)
      addTo(namesByRule, rule, name)
      if (rule?.type !== 'disallow') open++
    }
    return { label, ...answerOf(open, members.length) }
  })
  // A narrow window leaves out the answers that are the same as the last.
  const rest = answers.at(-1)
  const restLabel = answers.every(({ kind }) => kind === rest?.kind) ? 'Every crawler' : 'All others'
  const cells = answers.map((answer) => {
    const { label, kind, text } = answer
    const isLikeRest = answer !== rest && kind === rest?.kind
    return html`<td ${isLikeRest ? html`class="like-rest"` : html`data-label="${answer === rest ? restLabel : label}"`}><span class="badge ${kind}">${text}</span></td>`
  })
  // The exceptions come first.
  const names = [...namesByRule]
    .sort(([, a], [, b]) => a.length - b.length)
    .map(
      ([rule, all]) =>
        html`<p>${verdictBadge(rule?.type !== 'disallow')} <small>${decidingLine(rule)}</small></p>${nameList('For', all)}`,
    )
  return html`<tbody id="row-${path}">
<tr><th scope="row"><button type="button" id="open-${path}" aria-expanded="false"><code>${readablePath(path)}</code></button></th>${cells}</tr>
<tr class="names"><td colspan="${columns.length + 1}">${names}</td></tr>
</tbody>`
}

function answerOf(open: number, all: number): { kind: string; text: string } {
  if (open === all) return { kind: 'allowed', text: 'Yes' }
  return open === 0 ? { kind: 'blocked', text: 'No' } : { kind: 'mixed', text: `${open} of ${all}` }
}
