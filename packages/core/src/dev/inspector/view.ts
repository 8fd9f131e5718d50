import type { Diagnostic } from '../../diagnostics/diagnostic.js'
import { knownName, PRODUCTION } from '../../environment/decision.js'
import type { EnvironmentFile } from '../../generate/file.js'
import { checkedFile, environmentOf, type Generated } from '../../generate/generate.js'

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
  generated: Generated
  file: EnvironmentFile
  diagnostics: Diagnostic[]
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

export function addressOf({ env, agent, urls, page }: State): string {
  const query = String(new URLSearchParams({ env, page: String(page), agent, url: urls.join('\n') }))
  return query.length > LONGEST_QUERY ? `?#${query}` : `?${query}`
}

/** @throws RobotsError for an environment that is unknown, or whose file can't be made. */
export function viewOf(generated: Generated, asked: State): View {
  const env = knownName(asked.env, 'The environment', generated.config)
  const { file, diagnostics } =
    env === PRODUCTION ? generated : checkedFile(environmentOf(generated.config, env), generated.facts, true)
  return { state: { ...asked, env }, generated, file, diagnostics }
}
