import type { Environment } from '../config/validate.js'
import { expand } from '../crawlers/registry.js'
import { type Diagnostic, mistake } from '../diagnostics/diagnostic.js'
import { listSome, quote } from '../diagnostics/text.js'
import { parse } from '../protocol/parse.js'
import { ruleText } from '../protocol/pattern.js'
import type { Written } from './text.js'

/** Runs an environment's assertions against its text, as a crawler would read it. */
export function failedExpectations({ access, assertions, name }: Environment, written: Written): Diagnostic[] {
  if (assertions.length === 0) return []
  const file = parse(written.text)
  return assertions.flatMap(({ userAgents, url, allowed }) => {
    const failing = userAgents.flatMap(expand).filter((token) => file.match(token, url.value).allowed !== allowed)
    if (failing[0] === undefined) return []
    const { rule } = file.match(failing[0], url.value)
    const origin = rule && written.placeOfLine(rule.line)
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
