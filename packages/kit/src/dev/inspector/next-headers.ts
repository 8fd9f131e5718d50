import { remembering } from '@robotsmith/core/collections'
import { type Decision, PRODUCTION } from '@robotsmith/core/environment'
import { directivesFor, heededBy } from '@robotsmith/core/generate'
import { type IndexingRule, implies, pathOf } from '@robotsmith/core/protocol'
import { hostIn } from '../answers.js'
import { sentRules } from '../preview.js'
import { rulesAt } from '../rules-at.js'
import type { View } from './view.js'

export interface Sent {
  indexing: string[]
  /** What the config asks for besides, and Next can't send. */
  unsent?: string[]
  /** What the dev server sends until it is restarted, where that differs. */
  untilRestart?: string[]
}

type Sender = (decision: Decision, token: string, url: string, wanted: string[]) => Sent

/** Next's header rules are fixed in the build, which knows the hosts of `domains` and no others. */
export function nextHeaders({ generated, oldRules }: View): Sender | undefined {
  if (!generated.undelivered) return undefined
  const builtFor = remembering((env: string) => sentRules(generated, env).map(inLowerCase))
  const running = oldRules?.map(inLowerCase)
  return (decision, token, url, wanted) => {
    const visit = { path: pathOf(url).toLowerCase(), host: hostIn(url) }
    const sentBy = (rules: IndexingRule[]): string[] => directivesFor(rulesAt(rules, visit).filter(heededBy(token)))
    const env = decision.isByName || !generated.config.environments.has(decision.name) ? PRODUCTION : decision.name
    const indexing = sentBy(builtFor(env))
    const old = env === PRODUCTION ? running && sentBy(running) : undefined
    const unsent = wanted.filter((directive) => !implies(indexing, directive))
    return { indexing, unsent, untilRestart: String(old) === String(indexing) ? undefined : old }
  }
}

const inLowerCase = (rule: IndexingRule): IndexingRule => ({
  ...rule,
  pattern: rule.pattern.toLowerCase(),
  except: rule.except?.map((pattern) => pattern.toLowerCase()),
})
