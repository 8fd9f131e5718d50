import { crawlers, expand } from '@robotsmith/core/crawlers'
import { type Diagnostic, finding } from '@robotsmith/core/diagnostics'
import type { Reading } from '@robotsmith/core/protocol'

/** Fewer names than this were probably chosen one by one. */
const SHORTEST_PASTED_LIST = 3

/** A note that a selector could replace a list of blocked AI crawlers. The config keeps the list, which means less. */
export function selectorFor({ named, match }: Reading): Diagnostic[] {
  const blocked = crawlers.filter(
    ({ purpose, token }) => purpose.startsWith('ai-') && named.has(token.toLowerCase()) && !match(token, '/').allowed,
  )
  if (blocked.length < SHORTEST_PASTED_LIST || !match('*', '/').allowed) return []
  const purposes = [...new Set(blocked.map(({ purpose }) => `@${purpose}`))]
  const selectors = purposes.length === 3 ? ['@ai'] : purposes
  const count = selectors.flatMap(expand).length
  const message = `The config blocks ${blocked.length} AI crawlers by name, and new ones come every month.`
  const hint = `To stay current, write ${selectors.map((each) => `'${each}'`).join(' and ')} in place of those names. That blocks ${count} today, and each upgrade adds the new ones.`
  return [finding('selector-available', message, hint)]
}
