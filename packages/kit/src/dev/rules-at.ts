import { remembering } from '@robotsmith/core/collections'
import { type IndexingRule, indexingMatcher, isForHost } from '@robotsmith/core/protocol'
import type { Visit } from '@robotsmith/core/runtime'

const matcherOf = remembering(indexingMatcher, new WeakMap())

/** The indexing rules that hold at a path on a host. Each list of rules is indexed once. */
export const rulesAt = (rules: IndexingRule[], { path, host }: Pick<Visit, 'path' | 'host'>): IndexingRule[] =>
  matcherOf(rules)(path).filter((rule) => isForHost(rule, host))
