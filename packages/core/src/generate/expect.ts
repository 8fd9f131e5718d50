import type { Assertion } from '../config/file.js'
import { expand } from '../crawlers/registry.js'
import { type Diagnostic, mistake } from '../diagnostics/diagnostic.js'
import { listSome, quote } from '../diagnostics/text.js'
import { ruleText } from '../protocol/pattern.js'
import type { EnvironmentFile } from './file.js'
import { indexingFinder, keepsOutOfSearch } from './indexing.js'

/** Runs the tests of an environment's `expect` key against its file. */
export function failedExpectations({ environment, reading: file, placeOfLine }: EnvironmentFile): Diagnostic[] {
  const { access, assertions, name } = environment
  if (assertions.length === 0) return []
  const rulesFor = indexingFinder(environment)
  return assertions.flatMap((assertion) => {
    const { userAgents, url, wanted } = assertion
    const allowed = wanted !== 'blocked'
    const failing = userAgents.flatMap(expand).filter((token) => file.match(token, url.value).allowed !== allowed)
    if (failing[0] === undefined) return wanted === 'indexable' ? markedNoindex(assertion, name, rulesFor) : []
    const { rule } = file.match(failing[0], url.value)
    const origin = rule && placeOfLine(rule.line, failing[0])
    const why = rule ? `line ${rule.line}, ${quote(ruleText(rule))}, decides` : 'no rule matches it'
    const fix = origin ? `Change ${origin}` : `Add ${allowed ? 'an allow' : 'a disallow'}`
    return mistake(
      'expect-failed',
      `${quote(url.value)} is ${allowed ? 'blocked' : 'allowed'} for ${listSome(failing)} in ${name}: ${why}.`,
      allowed && !origin && access !== 'public'
        ? `Change the expectation: ${name} is closed on purpose. To open one path, allow only that path there.`
        : `${fix}, or change the expectation if this is intended.`,
      { path: url.path, ...(rule && { line: rule.line }) },
    )
  })
}

function markedNoindex(
  { userAgents, url }: Assertion,
  name: string,
  rulesFor: ReturnType<typeof indexingFinder>,
): Diagnostic[] {
  // A page is not indexable for "any crawler" if a search engine is told otherwise.
  for (const token of userAgents.flatMap((each) => (each === '*' ? [each, 'Googlebot', 'bingbot'] : expand(each)))) {
    const rule = rulesFor(token, url.value).find(keepsOutOfSearch)
    if (!rule) continue
    const message = `${quote(url.value)} is noindex for ${token} in ${name}: ${rule.path} decides.`
    return [
      mistake('expect-failed', message, `Change ${rule.path}, or change the expectation if this is intended.`, {
        path: url.path,
      }),
    ]
  }
  return []
}
