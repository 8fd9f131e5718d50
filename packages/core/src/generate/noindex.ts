import { placeOf } from '../config/rule-layers.js'
import type { Environment } from '../config/validate.js'
import { type Diagnostic, finding } from '../diagnostics/diagnostic.js'
import { quote } from '../diagnostics/text.js'
import { examplePath, ruleText } from '../protocol/pattern.js'
import { indexRules } from '../protocol/pattern-index.js'
import type { EnvironmentFile } from './file.js'

export const noindexPatterns = ({ noindex = [] }: Environment): string[] => noindex.map(({ pattern }) => pattern)

const noindexKey = (environment: Environment): string => noindexPatterns(environment).sort().join(' ')

export function hasSameNoindex(a: Environment, b: Environment): boolean {
  return a.noindex === b.noindex || noindexKey(a) === noindexKey(b)
}

/** Short enough to hand to a server in a variable. */
export function noindexFingerprint(environment: Environment): number {
  return [...noindexKey(environment)].reduce((hash, char) => (hash * 31 + char.charCodeAt(0)) | 0, 0)
}

/** A crawler must fetch a page to find its noindex. */
export function hiddenNoindex({ environment, placeOfLine, reading }: EnvironmentFile): Diagnostic[] {
  const { access, noindex = [] } = environment
  if (access === 'closed' || noindex.length === 0) return []
  const google = reading.obeyedBy('Googlebot')
  const index = indexRules(noindex)
  // Either the noindex lies under a disallow, or a disallow lies under it. `access` keeps production's on purpose.
  const suspects = [...noindex, ...(access === 'public' ? google.rules : [])].map(({ pattern }) => examplePath(pattern))
  return suspects.flatMap((path) => {
    const [hidden, rule] = [index.find(path), google.decide(path)]
    if (!hidden || rule?.type !== 'disallow') return []
    return finding(
      'noindex-hidden',
      `${quote(hidden.pattern)} can't be seen where ${quote(ruleText(rule))} keeps crawlers out, so those pages may stay in the index.`,
      `Remove ${placeOfLine(rule.line) ?? 'the disallow'}: a crawler must fetch a page to find its noindex.`,
      { path: placeOf(hidden) },
    )
  })
}
