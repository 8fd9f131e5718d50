import { groupBy } from '../collections.js'
import { type Diagnostic, distinct } from '../diagnostics/diagnostic.js'
import { listSome } from '../diagnostics/text.js'

const MOST_OF_A_KIND = 5
/** Each rule that harms some URLs has a fix of its own, so more of those are shown. */
const MOST_RULES_OF_A_KIND = 20

/** The rule that a finding about a URL or a crawler's name blames: its place in the config, or its line. */
const ruleOf = ({ code, url, path, line }: Diagnostic): string | number | undefined =>
  url || code === 'agent-misspelt' ? (path ?? line) : undefined

/** Folds a flood of one kind into its first, which then tells of the rest. What one rule causes is a kind of its own. */
export function fold(diagnostics: Diagnostic[]): Diagnostic[] {
  // One rule of a config is written once for each group that inherits it.
  const once = new Set(distinct(diagnostics.filter(({ path }) => path)))
  const all = diagnostics.filter((each) => !each.path || once.has(each))
  const byRule = foldBy(all, ruleOf, MOST_OF_A_KIND)
  return foldBy(byRule, (found) => Boolean(ruleOf(found)), MOST_RULES_OF_A_KIND)
}

function foldBy(diagnostics: Diagnostic[], kindOf: (found: Diagnostic) => unknown, mostWithRule: number): Diagnostic[] {
  const kinds = groupBy(diagnostics, (found) => `${found.code} ${found.severity} ${kindOf(found)}`)
  return [...kinds.values()].flatMap((all) => {
    const [first, ...rest] = all
    if (all.length <= (ruleOf(first) ? mostWithRule : MOST_OF_A_KIND)) return all
    const places = rest.map(({ path, url, line }) => (path !== first.path && path) || url || path || `line ${line}`)
    return { ...first, message: `${first.message} ${rest.length} more like it: ${listSome(places)}.` }
  })
}
