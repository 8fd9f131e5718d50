import type { Diagnostic } from '@robotsmith/core/diagnostics'
import { knownName, PRODUCTION } from '@robotsmith/core/environment'
import { checkedFile, type EnvironmentFile, environmentOf } from '@robotsmith/core/generate'
import { type IndexingRule, signatureOf } from '@robotsmith/core/protocol'
import { type Previewed, sentRules } from '../preview.js'
import { type Html, html } from './html.js'

/** The page's state, all of which is in its address. */
export interface State {
  env: string
  agent: string
  urls: string[]
  /** The grid's page, from 1. */
  page: number
}

/** One environment, as the page shows it. */
export interface View {
  state: State
  generated: Previewed
  file: EnvironmentFile
  diagnostics: Diagnostic[]
  /** The indexing rules that the dev server started with and still sends, where the config now has others. */
  oldRules?: IndexingRule[]
}

export const DEFAULT_AGENT = 'Googlebot'
/** Node refuses a request whose headers pass 16 KB, so a longer state goes after `#`, which is not sent. */
export const LONGEST_QUERY = 4000

export function stateOf(query: URLSearchParams): State {
  const urls = query.getAll('url').flatMap((text) => text.split(/[\r\n]/).map((url) => url.trim()))
  return {
    env: query.get('env')?.trim() || PRODUCTION,
    agent: query.get('agent')?.trim() || DEFAULT_AGENT,
    urls: urls.filter(Boolean),
    page: Math.max(1, Math.trunc(Number(query.get('page'))) || 1),
  }
}

/** The attributes of a link that changes one field of the form. */
export function linkTo({ env, page, agent, urls }: State, field: 'env' | 'page', value: string | number): Html {
  const query = String(
    new URLSearchParams({ env, page: String(page), agent, url: urls.join('\n'), [field]: String(value) }),
  )
  return html`href="${query.length > LONGEST_QUERY ? '?#' : '?'}${query}" data-field="${field}" data-value="${value}"`
}

/** @throws RobotsError for an environment that is unknown, or whose file can't be made. */
export function viewOf(generated: Previewed, asked: State, taken?: IndexingRule[]): View {
  const env = knownName(asked.env, 'The environment', generated.config)
  const state = { ...asked, env }
  const isOld = taken && signatureOf(taken) !== signatureOf(sentRules(generated, PRODUCTION))
  const view = { state, generated, oldRules: isOld ? taken : undefined }
  if (env === PRODUCTION) return { ...view, file: generated.file, diagnostics: generated.diagnostics }
  const { file, diagnostics } = checkedFile(
    environmentOf(generated.config, env),
    generated.facts,
    Boolean(generated.forHost),
  )
  return { ...view, file, diagnostics: [...diagnostics, ...generated.obstaclesIn(env)] }
}
