import { remembering } from '@robotsmith/core/collections'
import { PRODUCTION } from '@robotsmith/core/environment'
import { directivesFor, heededBy } from '@robotsmith/core/generate'
import { type IndexingRule, implies, indexingMatcher, isForHost, pathOf } from '@robotsmith/core/protocol'
import { type Answer, type HostAnswers, hostIn } from '../answers.js'
import { sentRules } from '../preview.js'
import type { View } from './view.js'

export interface Sent {
  indexing: string[]
  /** What the config asks for besides, and Next can't send. */
  unsent?: string[]
  /** What the dev server sends until it is restarted, where that differs. */
  untilRestart?: string[]
}

type Sender = (site: HostAnswers, token: string, url: string, wanted: Answer) => Sent

/** Next's header rules are fixed in the build, which knows the hosts of `domains` and no others. */
export function nextHeaders({ generated, oldRules }: View): Sender | undefined {
  if (!generated.undelivered) return undefined
  const senderOf = (rules: IndexingRule[]): ((token: string, url: string) => string[]) => {
    const rulesAt = indexingMatcher(rules.map(inLowerCase))
    return (token, url) =>
      directivesFor(
        rulesAt(pathOf(url).toLowerCase()).filter((rule) => isForHost(rule, hostIn(url)) && heededBy(token)(rule)),
      )
  }
  const builtFor = remembering((env: string) => senderOf(sentRules(generated, env)))
  const running = oldRules && senderOf(oldRules)
  return ({ decision }, token, url, wanted) => {
    const env = decision.isByName || !generated.config.environments.has(decision.name) ? PRODUCTION : decision.name
    const indexing = builtFor(env)(token, url)
    const old = env === PRODUCTION ? running?.(token, url) : undefined
    const unsent = wanted.indexing.filter((directive) => !implies(indexing, directive))
    return { indexing, unsent, untilRestart: String(old) === String(indexing) ? undefined : old }
  }
}

const inLowerCase = (rule: IndexingRule): IndexingRule => ({
  ...rule,
  pattern: rule.pattern.toLowerCase(),
  except: rule.except?.map((pattern) => pattern.toLowerCase()),
})
