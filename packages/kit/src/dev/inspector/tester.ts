import { crawlersWithSources, SELECTORS } from '@robotsmith/core/crawlers'
import { type Html, html } from './html.js'
import type { State } from './view.js'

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
