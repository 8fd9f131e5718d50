import type { ConfigInput } from '../config/types.js'
import { noindexPatterns } from '../generate/noindex.js'
import { pathOf } from '../protocol/encoding.js'
import { indexPatterns, type PatternIndex } from '../protocol/pattern-index.js'
import { logFailure } from './handler.js'
import { type HandlerOptions, type Handover, hostOf, resolver } from './resolver.js'

export type NoindexTest = (request: Request) => boolean | Promise<boolean>

const MOST_HOSTS = 1000
const KEEP_MILLISECONDS = 60_000

export function fixedNoindex(patterns: string[]): NoindexTest {
  const index = indexPatterns(patterns)
  return ({ url }) => index.find(pathOf(url)) !== undefined
}

/** Every page asks, so the answer for a host is kept for a minute. A config that fails leaves pages as they are. */
export function liveNoindex(config: ConfigInput, options: HandlerOptions, build: Handover): NoindexTest {
  const resolve = resolver(config, options, build)
  const indexes = new WeakMap<object, PatternIndex<string>>()
  const byHost = new Map<string | undefined, PatternIndex<string> | undefined>()
  let since = 0

  const indexFor = async (host: string | undefined): Promise<PatternIndex<string> | undefined> => {
    const { environment } = await resolve(host)
    if (!indexes.has(environment)) indexes.set(environment, indexPatterns(noindexPatterns(environment)))
    return indexes.get(environment)
  }
  return async (request) => {
    if (byHost.size >= MOST_HOSTS || Date.now() - since > KEEP_MILLISECONDS) {
      byHost.clear()
      since = Date.now()
    }
    const host = hostOf(request, options)
    const index = byHost.has(host) ? byHost.get(host) : await indexFor(host).catch((error) => void logFailure(error))
    byHost.set(host, index)
    return index?.find(pathOf(request.url)) !== undefined
  }
}
