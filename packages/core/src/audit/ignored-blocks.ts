import { crawlers } from '../crawlers/registry.js'
import { type Diagnostic, finding } from '../diagnostics/diagnostic.js'
import { listSome } from '../diagnostics/text.js'
import { read } from '../protocol/parse.js'

/** A note on the crawlers that a file blocks by name, and that are known to fetch pages anyway. */
export function checkIgnoredBlocks(text: string): Diagnostic[] {
  const { named, match } = read(text)
  const names = crawlers
    .filter(({ token, obeys }) => obeys === 'no' && named.has(token.toLowerCase()) && !match(token, '/').allowed)
    .map(({ token }) => token)
  if (names.length === 0) return []
  const [is, it] = names.length === 1 ? ['is', 'it'] : ['are', 'them']
  return [
    finding(
      'block-ignored',
      `${listSome(names)} ${is} blocked, but known not to obey robots.txt.`,
      `To refuse ${it} on your server, use createMiddleware with the option enforce: [${names.map((name) => `'${name}'`).join(', ')}].`,
    ),
  ]
}
