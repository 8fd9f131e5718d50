import type { Environment } from '@robotsmith/core/config'
import { crawlersWithSources, USAGE_TOKEN } from '@robotsmith/core/crawlers'
import { type Diagnostic, finding, listSome } from '@robotsmith/core/diagnostics'
import { read } from '@robotsmith/core/protocol'

/**
 * A note on the crawlers that a file blocks by name, and that are known to fetch pages anyway. A selector always has
 * some of those, and the user can't take them out. So with a config, only the names that it spells out count.
 * Without one, the name that we add beside `@ai-training` shows that a selector made the list.
 */
export function checkIgnoredBlocks(text: string, environment?: Environment): Diagnostic[] {
  const { named, match } = read(text)
  const isSpeltOut = (name: string): boolean =>
    environment ? environment.scopes.some((scope) => scope.has(name)) : !named.has(USAGE_TOKEN)
  const names = crawlersWithSources
    .filter(({ token, obeys }) => obeys === 'no' && named.has(token.toLowerCase()) && !match(token, '/').allowed)
    .map(({ token }) => token)
    .filter((token) => isSpeltOut(token.toLowerCase()))
  if (names.length === 0) return []
  const hint = "The middleware's enforce option refuses such crawlers."
  return [finding('block-ignored', `Blocked, but known not to obey robots.txt: ${listSome(names)}. ${hint}`, hint)]
}
