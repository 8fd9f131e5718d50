import { addTo, groupBy, remembering } from '@robotsmith/core/collections'
import { readName } from '@robotsmith/core/config'
import { expand } from '@robotsmith/core/crawlers'
import { type Diagnostic, RobotsError } from '@robotsmith/core/diagnostics'
import { PRODUCTION } from '@robotsmith/core/environment'
import { checkedFile, environmentOf, explainAgent } from '@robotsmith/core/generate'
import { isPathOrUrl } from '@robotsmith/core/protocol'
import { type Answer, answersByHost, type Compiled, type HostAnswers, hostIn } from '../answers.js'
import { type Html, html } from './html.js'
import { nameList } from './names.js'
import { nextHeaders, type Sent } from './next-headers.js'
import type { View } from './view.js'

/** What a URL is to some crawlers. */
export interface Outcome extends Answer, Sent {
  url: string
  /** The environment that answers at its host. */
  env: string
  /** Why that one, where its host had a say. */
  reason?: string
  /** Whether its host gets the file that the page shows. */
  isShown: boolean
  /** Left out where all that were tested fare alike. */
  names?: string[]
}

export interface Untested {
  url: string
  problem: string
  /** The status of its host's /robots.txt, where that is the problem. */
  status?: number
}

export interface Tested {
  /** Who was tested, and by which group; or why no one was. */
  accounts: Html[]
  outcomes: (Outcome | Untested)[]
  /** What is wrong with the config only as it is for one host. */
  warnings: Map<string, Diagnostic[]>
  /** The lines of the file that decide. */
  lines: Set<number>
}

const MOST_URLS = 2000
/** Each takes a thread of its own. */
const MOST_HOSTS = 20

export async function testUrls(view: View): Promise<Tested> {
  const { state, file, generated } = view
  const warnings = new Map<string, Diagnostic[]>()
  const name = state.agent.startsWith('@') ? readName(state.agent) : state.agent
  if (typeof name !== 'string')
    return {
      accounts: [html`<p class="error">${name.message} ${name.hint}</p>`],
      outcomes: [],
      warnings,
      lines: new Set(),
    }

  const agents = expand(name).map((userAgent) => ({ userAgent, ...explainAgent(file.reading, userAgent) }))
  const byGroup = groupBy(agents, ({ userAgent }) => file.reading.obeyedBy(userAgent))
  const accounts = [...byGroup.values()].map(([first, ...others]) => {
    const alike = others.map(({ userAgent }) => userAgent)
    return html`<p class="${first.crawler ? 'note' : 'warning'}">${first.account}</p>${alike.length > 0 && nameList('The same group applies to', alike)}`
  })
  if (state.urls.length > MOST_URLS)
    accounts.push(
      html`<p class="warning">Only the first ${MOST_URLS} of your ${state.urls.length} URLs are tested.</p>`,
    )
  if (generated.undelivered && file.environment.indexing.length > 0)
    accounts.push(html`<p class="note">Next ignores letter case in the paths of indexing rules.</p>`)

  const hostAnswers = hostAnswerer(view, warnings)
  const withoutHost = await hostAnswers(undefined)
  const usualReason = 'decision' in withoutHost && withoutHost.decision.source
  const asNextSends = nextHeaders(view)
  const outcomesAt = async (url: string): Promise<(Outcome | Untested)[]> => {
    if (!isPathOrUrl(url)) return [{ url, problem: 'Start it with / or https://' }]
    const whole = url.startsWith('//') ? `https:${url}` : url
    const site = await hostAnswers(hostIn(whole))
    if ('problem' in site) return [{ url, ...site }]
    const { name: env, source } = site.decision
    const isShown = site.text === file.text && env === state.env
    const reason = isShown && source === usualReason ? undefined : source
    const namesByAnswer = new Map<string, string[]>()
    for (const { userAgent, token } of agents) {
      const answer = site.answer(userAgent, whole)
      addTo(namesByAnswer, JSON.stringify({ ...answer, ...asNextSends?.(site, token, whole, answer) }), userAgent)
    }
    return [...namesByAnswer].map(([answer, names]) => ({
      ...(JSON.parse(answer) as Answer),
      url,
      env,
      reason,
      isShown,
      names: namesByAnswer.size > 1 ? names : undefined,
    }))
  }
  const outcomes = (await Promise.all(state.urls.slice(0, MOST_URLS).map(outcomesAt))).flat()
  const lines = outcomes.flatMap((each) => ('isShown' in each && each.isShown && each.rule?.line) || [])
  return { accounts, outcomes, warnings, lines: new Set(lines) }
}

/** Gives a function that finds the site as a host has it, or says why it can't. The hosts' own warnings go to `warnings`. */
function hostAnswerer(
  { state, generated, diagnostics: shown }: View,
  warnings: Map<string, Diagnostic[]>,
): (host: string | undefined) => Promise<HostAnswers | Omit<Untested, 'url'>> {
  const answersOf = remembering((given: Compiled) =>
    answersByHost(given, {
      // Production is where the page starts, so there the host decides.
      named: state.env === PRODUCTION ? undefined : state.env,
      isStatic: generated.servedFrom === 'file',
      hasBakedRules: Boolean(generated.undelivered),
      isPerHost: generated.servedFrom !== 'file' && Boolean(generated.forHost ?? given.config.domains),
    }),
  )
  const isNews = ({ code, message }: Diagnostic): boolean =>
    !shown.some((each) => each.code === code && each.message === message)
  let hosts = 0
  return remembering(async (host: string | undefined) => {
    if (host && generated.forHost && ++hosts > MOST_HOSTS)
      return { problem: `The config is called for only ${MOST_HOSTS} hosts at once.` }
    try {
      const compiled = (host && (await generated.forHost?.(host))) || generated
      const answers = answersOf(compiled)(host)
      if (answers.fault) return { problem: answers.fault, status: 503 }
      if (!host || compiled === generated) return answers
      const { diagnostics } = checkedFile(environmentOf(compiled.config, answers.decision.name), compiled.facts)
      warnings.set(host, [...compiled.diagnostics, ...diagnostics].filter(isNews))
      const source = `${answers.decision.source}; the config was called for ${host}`
      return { ...answers, decision: { ...answers.decision, source } }
    } catch (error) {
      if (!(error instanceof RobotsError)) throw error
      return { problem: error.message, status: 503 }
    }
  })
}
