import type { Diagnostic } from '../../diagnostics/diagnostic.js'
import { PRODUCTION } from '../../environment/evidence.js'
import type { EnvironmentFile } from '../../generate/file.js'
import { checkedFile, environmentOf, type Generated } from '../../generate/generate.js'

/** The page's state, all of which is in its address. */
export interface State {
  env: string
  agent: string
  urls: string[]
}

/** One environment, as the page shows it. */
export interface View {
  state: State
  generated: Generated
  file: EnvironmentFile
  diagnostics: Diagnostic[]
}

const MOST_URLS = 100

export function stateOf(query: URLSearchParams): State {
  const urls = query.getAll('url').flatMap((text) => text.split(/[\r\n]/).map((url) => url.trim()))
  return {
    env: query.get('env')?.trim() || PRODUCTION,
    agent: query.get('agent')?.trim() || 'Googlebot',
    urls: urls.filter(Boolean).slice(0, MOST_URLS),
  }
}

export const addressOf = ({ env, agent, urls }: State): string =>
  `?${new URLSearchParams({ env, agent, url: urls.join('\n') })}`

export function viewOf(generated: Generated, asked: State): View {
  const env = generated.config.names.get(asked.env.toLowerCase()) ?? PRODUCTION
  const { file, diagnostics } =
    env === PRODUCTION ? generated : checkedFile(environmentOf(generated.config, env), generated.facts, true)
  return { state: { ...asked, env }, generated, file, diagnostics }
}
