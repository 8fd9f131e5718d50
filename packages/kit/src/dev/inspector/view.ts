import { PRODUCTION } from '@robotsmith/core/environment'
import { type IndexingRule, signatureOf } from '@robotsmith/core/protocol'
import { type Checked, type Previewed, sentRules } from '../preview.js'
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
export interface View extends Checked {
  state: State
  generated: Previewed
  /** The indexing rules that the dev server started with and still sends, where the config now has others. */
  oldRules?: IndexingRule[]
}

/** Node refuses a request whose headers pass 16 KB, so a longer state goes after `#`, which is not sent. */
export const LONGEST_QUERY = 4000

export function stateOf(query: URLSearchParams): State {
  const urls = query.getAll('url').flatMap((text) => text.split(/[\r\n]/).map((url) => url.trim()))
  return {
    env: query.get('env')?.trim() || PRODUCTION,
    agent: query.get('agent')?.trim() || 'Googlebot',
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
  const checked = generated.inEnvironment(asked.env)
  const state = { ...asked, env: checked.file.environment.name }
  const isOld = taken && signatureOf(taken) !== signatureOf(sentRules(generated, PRODUCTION))
  return { ...checked, state, generated, oldRules: isOld ? taken : undefined }
}
