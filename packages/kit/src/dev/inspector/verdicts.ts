import { groupBy } from '@robotsmith/core/collections'
import { readName } from '@robotsmith/core/config'
import { expand } from '@robotsmith/core/crawlers'
import type { Diagnostic } from '@robotsmith/core/diagnostics'
import { explainAgent } from '@robotsmith/core/generate'
import { isPathOrUrl, type Rule, ruleText } from '@robotsmith/core/protocol'
import { type Answer, hostIn } from '../answers.js'
import { hostAnswerer, type Untested } from './hosts.js'
import { type Html, html, readablePath } from './html.js'
import { nameList } from './names.js'
import { nextHeaders, type Sent } from './next-headers.js'
import { linkTo, type View } from './view.js'

export interface Tested {
  verdicts: Html
  /** What is wrong with the config only as it is for one host. */
  warnings: Map<string, Diagnostic[]>
  /** The lines of the file that decide. */
  lines: Set<number>
}

const MOST_URLS = 2000

export async function testUrls(view: View): Promise<Tested> {
  const { state, file } = view
  const warnings = new Map<string, Diagnostic[]>()
  const lines = new Set<number>()
  const name = state.agent.startsWith('@') ? readName(state.agent) : state.agent
  if (typeof name !== 'string')
    return { verdicts: html`<p class="error">${name.message} ${name.hint}</p>`, warnings, lines }

  const agents = expand(name).map((userAgent) => ({ userAgent, ...explainAgent(file.reading, userAgent) }))
  const byGroup = groupBy(agents, ({ userAgent }) => file.reading.obeyedBy(userAgent))
  const accounts = [...byGroup.values()].map(([first, ...others]) => {
    const alike = others.map(({ userAgent }) => userAgent)
    return html`<p class="${first.crawler ? 'note' : 'warning'}">${first.account}</p>${alike.length > 0 && nameList('The same group applies to', alike)}`
  })

  const hostAnswers = hostAnswerer(view, warnings)
  const withoutHost = await hostAnswers(undefined)
  const usualReason = 'decision' in withoutHost && withoutHost.decision.source
  const asNextSends = nextHeaders(view)
  /** One item for each answer that some of the crawlers get. */
  const itemsFor = async (url: string): Promise<Html | Html[]> => {
    if (!isPathOrUrl(url)) return untestedItem(url, { problem: 'Start it with / or https://' })
    const whole = url.startsWith('//') ? `https:${url}` : url
    const site = await hostAnswers(hostIn(whole))
    if ('problem' in site) return untestedItem(url, site)
    const { name: env, source } = site.decision
    const isShown = site.text === file.text && env === state.env
    const reason =
      (!isShown || source !== usualReason) &&
      html`<small class="reason">Tested in ${env === state.env ? env : html`<a ${linkTo(state, 'env', env)}>${env}</a>`}: ${source}</small>`
    const answers = agents.map(({ userAgent, token }) => {
      const answer = site.answer(userAgent, whole)
      return { userAgent, answer: { ...answer, ...asNextSends?.(site.decision, token, whole, answer.indexing) } }
    })
    const byAnswer = groupBy(answers, ({ answer }) => JSON.stringify(answer))
    return [...byAnswer.values()].map((alike) => {
      const [{ answer }] = alike
      const { allowed, rule, origin, untilRestart } = answer
      if (isShown && rule) lines.add(rule.line)
      const names = alike.map(({ userAgent }) => userAgent)
      return html`<li>${verdictBadge(allowed)}
<code>${url}</code>${byAnswer.size > 1 && nameList('For', names)}
${reason}
<small>${decidingLine(rule, isShown)}${origin && `, from ${origin}`}</small><small>${indexingText(answer)}</small>
${untilRestart && html`<small class="warning">Until a restart, this dev server sends ${untilRestart.join(', ') || 'no indexing rules'}</small>`}</li>`
    })
  }
  const verdicts = html`${accounts}
${state.urls.length > MOST_URLS && html`<p class="warning">Only the first ${MOST_URLS} of your ${state.urls.length} URLs are tested.</p>`}
${asNextSends && file.environment.indexing.length > 0 && html`<p class="note">Next ignores letter case in the paths of indexing rules.</p>`}
<ul class="verdicts">${await Promise.all(state.urls.slice(0, MOST_URLS).map(itemsFor))}</ul>`
  return { verdicts, warnings, lines }
}

function untestedItem(url: string, { problem, status }: Untested): Html {
  return html`<li><span class="badge ${status ? 'blocked' : 'mixed'}">${status ?? 'Unclear'}</span><code>${url}</code>
${status && html`<small>This host’s /robots.txt answers ${status}, so crawlers fetch nothing there.</small>`}<small>${problem}</small></li>`
}

export const verdictBadge = (allowed: boolean): Html =>
  allowed ? html`<span class="badge allowed">Allowed</span>` : html`<span class="badge blocked">Blocked</span>`

/** Only a line of the file that the page shows can be linked to. */
export function decidingLine(rule: Rule | undefined, isShown = true): Html {
  if (!rule) return html`No rule matches`
  const line = isShown ? html`<a href="#line-${rule.line}">Line ${rule.line}</a>` : `Line ${rule.line}`
  return html`${line} ${readablePath(ruleText(rule))}`
}

function indexingText({ indexing, unsent = [], allowed }: Answer & Sent): Html {
  const warning = unsent.length > 0 && html`<strong class="error">Not sent: ${unsent.join(', ')}</strong>`
  if (indexing.length === 0) return warning || html`No indexing rules`
  return html`Indexing: <strong>${indexing.join(', ')}</strong>${!allowed && '. A crawler that is blocked never sees this.'} ${warning}`
}
