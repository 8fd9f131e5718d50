import { crawlersWithSources, SELECTORS } from '@robotsmith/core/crawlers'
import { ruleText, type Verdict } from '@robotsmith/core/protocol'
import { type Html, html, readablePath } from './html.js'
import { nameList } from './names.js'
import type { Outcome, Tested } from './outcomes.js'
import { linkTo, type State } from './view.js'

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

export function verdicts({ accounts, outcomes }: Tested, state: State): Html {
  const items = outcomes.map((outcome) => {
    if ('problem' in outcome && outcome.status)
      return html`<li><span class="badge blocked">${outcome.status}</span><code>${outcome.url}</code>
<small>This host’s /robots.txt answers ${outcome.status}, so crawlers fetch nothing there.</small><small>${outcome.problem}</small></li>`
    if ('problem' in outcome)
      return html`<li><span class="badge mixed">Unclear</span><code>${outcome.url}</code><small>${outcome.problem}</small></li>`
    const { url, env, reason, isShown, allowed, origin, names, untilRestart } = outcome
    return html`<li>${verdictBadge(allowed)}
<code>${url}</code>${names && nameList('For', names)}
${reason && html`<small class="reason">Tested in ${env === state.env ? env : html`<a ${linkTo(state, 'env', env)}>${env}</a>`}: ${reason}</small>`}
<small>${decidingLine(outcome, isShown)}${origin && `, from ${origin}`}</small><small>${indexingText(outcome)}</small>
${untilRestart && html`<small class="warning">Until a restart, this dev server sends ${untilRestart.join(', ') || 'no indexing rules'}</small>`}</li>`
  })
  return html`${accounts}<ul class="verdicts">${items}</ul>`
}

export const verdictBadge = (allowed: boolean): Html =>
  allowed ? html`<span class="badge allowed">Allowed</span>` : html`<span class="badge blocked">Blocked</span>`

/** Only a line of the file that the page shows can be linked to. */
export function decidingLine({ rule }: Pick<Verdict, 'rule'>, isShown = true): Html {
  if (!rule) return html`No rule matches`
  const line = isShown ? html`<a href="#line-${rule.line}">Line ${rule.line}</a>` : `Line ${rule.line}`
  return html`${line} ${readablePath(ruleText(rule))}`
}

function indexingText({ indexing, unsent = [], allowed }: Outcome): Html {
  const warning = unsent.length > 0 && html`<strong class="error">Not sent: ${unsent.join(', ')}</strong>`
  if (indexing.length === 0) return warning || html`No indexing rules`
  return html`Indexing: <strong>${indexing.join(', ')}</strong>${!allowed && '. A crawler that is blocked never sees this.'} ${warning}`
}
