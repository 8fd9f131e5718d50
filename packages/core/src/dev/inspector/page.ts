import type { Diagnostic } from '../../diagnostics/diagnostic.js'
import type { Generated } from '../../generate/generate.js'
import { SCRIPT, STYLE } from './assets.js'
import { fileSection } from './file.js'
import { grid } from './grid.js'
import { type Html, html } from './html.js'
import { tester } from './tester.js'
import { addressOf, stateOf, type View, viewOf } from './view.js'

export const INSPECTOR_PATH = '/__robots'

export interface Preview {
  /** From the last config that had no errors. */
  generated?: Generated
  /** The errors of the config as it is now. */
  errors: Diagnostic[]
}

export function inspectorPage({ generated, errors }: Preview, query: URLSearchParams): Response {
  const view = generated && viewOf(generated, stateOf(query))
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
<nav id="environments" aria-label="Environments" data-live>${view && tabs(view)}</nav>
</header>
<main>
<div id="problems" aria-live="polite" data-live>${problems(errors, view)}</div>
${
  view &&
  html`<div>${tester(view)}<section id="grid" aria-labelledby="grid-title" data-live>${grid(view)}</section></div>
<div id="file" data-live>${fileSection(view)}</div>`
}
</main>
<script type="module" nonce="${nonce}">${SCRIPT}</script>
</html>`
  const policy = `default-src 'none'; style-src 'unsafe-inline'; script-src 'nonce-${nonce}'; connect-src 'self'; img-src data:; form-action 'self'; base-uri 'none'`
  return new Response(page.source, {
    headers: {
      'content-type': 'text/html; charset=utf-8',
      'cache-control': 'no-store',
      'content-security-policy': policy,
    },
  })
}

function tabs({ generated, state }: View): Html[] {
  return [...generated.config.environments.values()].map(
    ({ name, access }, index) =>
      html`<a id="env-${index}" href="${addressOf({ ...state, env: name })}" ${name === state.env && html`aria-current="page"`}>${name} <small>${access}</small></a>`,
  )
}

function problems(errors: Diagnostic[], view: View | undefined): Html | undefined {
  const shown = errors.length > 0 ? errors : (view?.diagnostics ?? [])
  if (shown.length === 0) return undefined
  const items = shown.slice(0, 100).map(
    ({ severity, path, message, hint, code }) => html`<li><span class="badge ${severity}">${severity}</span>
<p>${path && html`<code>${path}</code> `}${message}</p><p class="note">${hint} <code>[${code}]</code></p></li>`,
  )
  return html`<section>
<h2>${errors.length > 0 ? 'The config has errors' : 'Diagnostics'}</h2>
${errors.length > 0 && view && html`<p class="note">The rest of this page shows the last config that worked.</p>`}
<ul class="problems">${items}</ul>
</section>`
}
