import type { ServerResponse } from 'node:http'
import { type Diagnostic, isError, RobotsError } from '@robotsmith/core/diagnostics'
import type { IndexingRule } from '@robotsmith/core/protocol'
import type { Preview, Previewed } from '../preview.js'
import { fileSection } from './file.js'
import { grid } from './grid.js'
import { type Html, html } from './html.js'
import { SCRIPT } from './script.js'
import { STYLE } from './style.js'
import { tester } from './tester.js'
import { type Tested, testUrls } from './verdicts.js'
import { linkTo, type State, stateOf, type View, viewOf } from './view.js'

export const INSPECTOR_PATH = '/__robots'

const MOST_PROBLEMS = 100
const RESTART_NOTICE = html`<p><strong>The indexing rules have changed.</strong> Next sends the old ones until you restart the dev server.</p>`

/** `taken` has the indexing rules of a dev server that reads them only when it starts. */
export async function sendInspector(
  response: ServerResponse,
  { generated, errors }: Preview,
  query: URLSearchParams,
  taken?: IndexingRule[],
): Promise<void> {
  const asked = stateOf(query)
  const { view, tested, refusals = [] } = generated ? await tryView(generated, asked, taken) : {}
  const state = view?.state ?? asked
  const found = errors.length > 0 ? problems('The config has errors', errors) : findings(view?.diagnostics ?? [])
  const ofHosts = [...(tested?.warnings ?? [])]
    .sort(([a], [b]) => a.localeCompare(b))
    .map(([host, warnings]) => problems(`Only on ${host}`, warnings))
  const nonce = crypto.randomUUID()
  const page = html`<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>robots.txt inspector</title>
<link rel="icon" href="data:,">
<style>${STYLE}</style>
<header>
<h1>robotsmith <span>inspector</span></h1>
<nav id="environments" aria-label="Environments" data-live>${generated && tabs(generated, state)}</nav>
</header>
<div id="notices" role="alert"><p id="failure"></p><div id="stale" data-live>${view && staleNotice(errors)}${view?.oldRules && RESTART_NOTICE}</div></div>
<p id="waiting" role="status">Waiting for the config to run. These answers may be out of date.</p>
<main>
<div id="problems" aria-live="polite" data-live>${problems('This environment can’t be shown', refusals)}${found}${ofHosts}</div>
<div>${tester(state, tested?.verdicts)}</div>
<div id="file" data-live>${view && tested && fileSection(view, tested.lines)}</div>
<section id="grid" aria-labelledby="grid-title" data-live>${view && grid(view)}</section>
</main>
<script type="module" nonce="${nonce}">${SCRIPT}</script>
</html>`
  const policy = `default-src 'none'; style-src 'unsafe-inline'; script-src 'nonce-${nonce}'; connect-src 'self'; img-src data:; form-action 'self'; base-uri 'none'`
  response.writeHead(200, {
    'content-type': 'text/html; charset=utf-8',
    'cache-control': 'no-store',
    'content-security-policy': policy,
  })
  response.end(page.source)
}

async function tryView(
  generated: Previewed,
  state: State,
  taken?: IndexingRule[],
): Promise<{ view?: View; tested?: Tested; refusals?: Diagnostic[] }> {
  try {
    const view = viewOf(generated, state, taken)
    return { view, tested: await testUrls(view) }
  } catch (error) {
    if (!(error instanceof RobotsError)) throw error
    return { refusals: error.diagnostics }
  }
}

function tabs({ config }: Previewed, state: State): Html[] {
  return [...config.environments.values()].map(
    ({ name, access }) =>
      html`<a ${linkTo(state, 'env', name)} ${name === state.env && html`aria-current="page"`}>${name} <small>${access}</small></a>`,
  )
}

/** It stays in view, wherever the page is scrolled to. */
function staleNotice([first]: Diagnostic[]): Html | undefined {
  return (
    first &&
    html`<p><strong>The config has errors, so this page shows the last config that worked.</strong> ${placed(first)} <a href="#problems">See the errors</a></p>`
  )
}

/** A message may go on from its place, as in "disalow is not a key". */
const placed = ({ path, message }: Diagnostic): Html => html`${path && html`<code>${path}</code> `}${message}`

function findings(all: Diagnostic[]): Html {
  const others = all.filter((found) => !isError(found))
  return html`${problems('This would stop the build', all.filter(isError))}${problems('Diagnostics', others)}`
}

function problems(title: string, all: Diagnostic[]): Html | undefined {
  if (all.length === 0) return undefined
  const items = all.slice(0, MOST_PROBLEMS).map(
    (found) => html`<li><span class="badge ${found.severity}">${found.severity}</span>
<p>${placed(found)}</p><p class="note">${found.hint} <code>[${found.code}]</code></p></li>`,
  )
  return html`<section>
<h2>${title}</h2>
${all.length > MOST_PROBLEMS && html`<p class="note">These are the first ${MOST_PROBLEMS} of ${all.length}.</p>`}
<ul class="problems">${items}</ul>
</section>`
}
