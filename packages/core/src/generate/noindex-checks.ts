import { type Diagnostic, finding } from '../diagnostics/diagnostic.js'
import { quote } from '../diagnostics/text.js'
import { indexingMatcher, isNoindexOfSite } from '../protocol/indexing.js'
import { examplePath, ruleText } from '../protocol/pattern.js'
import { covers } from '../protocol/pattern-relations.js'
import type { EnvironmentFile } from './file.js'

/** A crawler must fetch a page to find its noindex. */
export function hiddenNoindex({ environment, placeOfLine, reading }: EnvironmentFile): Diagnostic[] {
  const { access, indexing } = environment
  const noindex = indexing.filter((rule) => isNoindexOfSite(rule) && !rule.userAgent)
  if (access === 'closed' || noindex.length === 0) return []
  const google = reading.obeyedBy('Googlebot')
  const rulesAt = indexingMatcher(noindex)
  // Either the noindex lies under a disallow, or a disallow lies under it.
  // An environment with `access: 'noindex'` keeps production's disallows on purpose.
  const suspects = [...noindex, ...(access === 'public' ? google.rules : [])].map(({ pattern }) => examplePath(pattern))
  return suspects.flatMap((path) => {
    const [[hidden], rule] = [rulesAt(path), google.decide(path)]
    if (!hidden || rule?.type !== 'disallow') return []
    // A rule for one page also holds with a query, but that page itself is what has to be seen.
    if (hidden.pattern.endsWith('$') && google.decide(examplePath(hidden.pattern))?.type !== 'disallow') return []
    const origin = placeOfLine(rule.line) ?? 'the disallow'
    const forPublic = fixInPublic(hidden.pattern, rule.pattern, origin)
    const fix =
      access === 'public' ? forPublic : `Give Googlebot allow: ${quote(rule.pattern)} in a group of this environment`
    return finding(
      'noindex-hidden',
      `${quote(hidden.pattern)} can't be seen where ${quote(ruleText(rule))} keeps crawlers out, so those pages may stay in the index.`,
      `${fix}: a crawler must fetch a page to find its noindex.`,
      { path: hidden.path, url: path },
    )
  })
}

function fixInPublic(noindex: string, disallow: string, origin: string): string {
  // Removing the disallow is safe only where that opens nothing but these pages.
  if (covers(noindex, disallow)) return `Remove ${origin}`
  const canWin = noindex.length >= disallow.length
  return canWin
    ? `Add allow: ${quote(noindex)} beside ${origin}`
    : `Narrow ${origin}, so that it leaves out these pages`
}

/** Bing has replaced `noarchive` and `nocache` with keys of its own. */
export function endingBingRules({ environment: { indexing } }: EnvironmentFile): Diagnostic[] {
  if (indexing.some(({ directives }) => directives.some((each) => each.startsWith('ai-')))) return []
  const isEnding = (directive: string): boolean => directive === 'noarchive' || directive === 'nocache'
  const rule = indexing.find(
    ({ userAgent = 'bingbot', directives }) => userAgent === 'bingbot' && directives.some(isEnding),
  )
  if (!rule) return []
  const message = `has ${rule.directives.find(isEnding)}, which keeps a page out of Bing's AI answers only until 1 March 2027.`
  const hint =
    "Add 'ai-grounding': 'disallow' and 'ai-training': 'disallow' beside it. Bing reads those from 1 February 2027."
  return [finding('bing-rule-ending', message, hint, { path: rule.path?.replace(/\.paths.*$/, '') })]
}
