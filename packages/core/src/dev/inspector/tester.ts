import { crawlers } from '../../crawlers/registry.js'
import { isPathOrUrl, pathOf } from '../../protocol/encoding.js'
import { headerValue, indexingMatcher } from '../../protocol/indexing.js'
import { ruleText } from '../../protocol/pattern.js'
import { type Html, html } from './html.js'
import type { View } from './view.js'

export function tester(view: View): Html {
  const { env, agent, urls } = view.state
  return html`<section aria-labelledby="tester">
<h2 id="tester">Test URLs</h2>
<form>
<input type="hidden" name="env" value="${env}">
<label class="urls">URLs or paths, one on each line
<textarea name="url" rows="3" placeholder="/a/page" spellcheck="false" autocapitalize="off">${urls.join('\n')}</textarea></label>
<label>Crawler <input name="agent" list="crawlers" value="${agent}" spellcheck="false" autocomplete="off"></label>
<button>Test</button>
<datalist id="crawlers">${crawlers.map(({ token, operator }) => html`<option value="${token}">${operator}</option>`)}</datalist>
</form>
<ul id="verdicts" class="verdicts" aria-live="polite" data-live>${verdicts(view)}</ul>
</section>`
}

function verdicts({ state, file }: View): Html[] {
  const rulesAt = indexingMatcher(file.environment.indexing.filter(({ host }) => !host))
  return state.urls.map((url) => {
    if (!isPathOrUrl(url))
      return html`<li><span class="badge mixed">Unclear</span><code>${url}</code><small>Start it with / or https://</small></li>`
    const { allowed, rule } = file.reading.match(state.agent, url)
    const origin = rule && file.placeOfLine(rule.line)
    const why = rule
      ? html`<a href="#line-${rule.line}">Line ${rule.line}</a> ${ruleText(rule)}${origin && `, from ${origin}`}`
      : 'No rule matches'
    return html`<li><span class="badge ${allowed ? 'allowed' : 'blocked'}">${allowed ? 'Allowed' : 'Blocked'}</span>
<code>${url}</code><small>${why}${headerValue(rulesAt(pathOf(url))).replace(/^(?=.)/, ' · ')}</small></li>`
  })
}
