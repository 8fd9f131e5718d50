import { addTo } from '../../collections.js'
import { readName } from '../../config/names.js'
import { crawlersWithSources } from '../../crawlers/list.js'
import { expand, SELECTORS } from '../../crawlers/registry.js'
import { explainAgent } from '../../generate/explain.js'
import { directivesFor, indexingFinder } from '../../generate/indexing.js'
import { isPathOrUrl } from '../../protocol/encoding.js'
import type { Obeyed, Verdict } from '../../protocol/parse.js'
import { ruleText } from '../../protocol/pattern.js'
import { type Html, html } from './html.js'
import { nameList } from './names.js'
import type { State, View } from './view.js'

/** What a URL is to some crawlers. */
interface Outcome extends Verdict {
  url: string
  indexing: string[]
  /** The deciding rule's place in the config. */
  origin?: string
  /** Left out where all that were tested fare alike. */
  names?: string[]
}

export interface Tested {
  /** Who was tested, and by which group; or why no one was. */
  accounts: Html[]
  /** A string is a line that is no URL. */
  outcomes: (Outcome | string)[]
  /** The lines of the file that decide. */
  lines: Set<number>
}

const MOST_URLS = 2000

export function testUrls(view: View): Tested {
  const { state, file } = view
  const name = state.agent.startsWith('@') ? readName(state.agent) : state.agent
  if (typeof name !== 'string')
    return { accounts: [html`<p class="error">${name.message} ${name.hint}</p>`], outcomes: [], lines: new Set() }

  const agents = expand(name).map((userAgent) => ({ userAgent, ...explainAgent(file.reading, userAgent) }))
  const byGroup = new Map<Obeyed, typeof agents>()
  for (const agent of agents) addTo(byGroup, file.reading.obeyedBy(agent.userAgent), agent)
  const accounts = [...byGroup.values()].map(([first, ...others]) => {
    const alike = others.map(({ userAgent }) => userAgent)
    return html`<p class="${first?.crawler ? 'note' : 'warning'}">${first?.account}</p>${alike.length > 0 && nameList('The same group applies to', alike)}`
  })
  if (state.urls.length > MOST_URLS)
    accounts.push(
      html`<p class="warning">Only the first ${MOST_URLS} of your ${state.urls.length} URLs are tested.</p>`,
    )

  const rulesFor = indexingFinder(file.environment)
  const outcomesAt = (url: string): Outcome[] => {
    const found = new Map<string, Required<Pick<Outcome, 'names'>> & Outcome>()
    for (const { userAgent, token } of agents) {
      const verdict = file.reading.match(userAgent, url)
      const indexing = directivesFor(rulesFor(token, url))
      const origin = verdict.rule && file.placeOfLine(verdict.rule.line, token)
      const key = JSON.stringify([verdict.rule?.line, origin, indexing])
      const outcome = found.get(key) ?? { ...verdict, url, indexing, origin, names: [] }
      found.set(key, outcome)
      outcome.names.push(userAgent)
    }
    return [...found.values()].map((outcome) => (found.size > 1 ? outcome : { ...outcome, names: undefined }))
  }
  const outcomes = state.urls
    .slice(0, MOST_URLS)
    .flatMap<Outcome | string>((url) => (isPathOrUrl(url) ? outcomesAt(url) : url))
  const lines = outcomes.flatMap((outcome) => (typeof outcome === 'string' ? [] : (outcome.rule?.line ?? [])))
  return { accounts, outcomes, lines: new Set(lines) }
}

export function tester({ env, page, agent, urls }: State, answers: Html | undefined): Html {
  return html`<section aria-labelledby="tester">
<h2 id="tester">Test URLs</h2>
<form autocomplete="off">
<input type="hidden" name="env" value="${env}">
<input type="hidden" name="page" value="${page}">
<label class="urls">URLs or paths, one on each line
<textarea name="url" rows="3" placeholder="/a/page" spellcheck="false" autocapitalize="off">${urls.join('\n')}</textarea></label>
<label>Crawler, or a selector such as @ai <input name="agent" list="crawlers" value="${agent}" spellcheck="false"></label>
<button>Test</button>
<datalist id="crawlers">${SELECTORS.map((selector) => html`<option value="${selector}"></option>`)}${crawlersWithSources.map(({ token, operator }) => html`<option value="${token}">${operator}</option>`)}</datalist>
</form>
<div id="verdicts" aria-live="polite" data-live>${answers}</div>
</section>`
}

export function verdicts({ accounts, outcomes }: Tested): Html {
  const items = outcomes.map((outcome) => {
    if (typeof outcome === 'string')
      return html`<li><span class="badge mixed">Unclear</span><code>${outcome}</code><small>Start it with / or https://</small></li>`
    const { url, allowed, origin, names } = outcome
    return html`<li>${verdictBadge(allowed)}
<code>${url}</code>${names && nameList('For', names)}
<small>${decidingLine(outcome)}${origin && `, from ${origin}`}</small><small>${indexingText(outcome)}</small></li>`
  })
  return html`${accounts}<ul class="verdicts">${items}</ul>`
}

export const verdictBadge = (allowed: boolean): Html =>
  allowed ? html`<span class="badge allowed">Allowed</span>` : html`<span class="badge blocked">Blocked</span>`

export const decidingLine = ({ rule }: Pick<Verdict, 'rule'>): Html =>
  rule ? html`<a href="#line-${rule.line}">Line ${rule.line}</a> ${ruleText(rule)}` : html`No rule matches`

function indexingText({ indexing, allowed }: Outcome): Html {
  if (indexing.length === 0) return html`No indexing rules`
  return html`Indexing: <strong>${indexing.join(', ')}</strong>${!allowed && '. A crawler that is blocked never sees this.'}`
}
