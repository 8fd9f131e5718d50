import { addTo } from '../collections.js'
import { type Diagnostic, distinct } from '../diagnostics/diagnostic.js'
import { listSome } from '../diagnostics/text.js'

const MOST_OF_A_KIND = 5

/** Folds a flood of one kind into its first, which then tells of the rest. */
export function fold(diagnostics: Diagnostic[]): Diagnostic[] {
  const kinds = new Map<string, Diagnostic[]>()
  // One rule of a config is written once for each group that inherits it.
  const once = new Set(distinct(diagnostics.filter(({ path }) => path)))
  for (const found of diagnostics.filter((each) => !each.path || once.has(each)))
    addTo(kinds, `${found.code} ${found.severity}`, found)
  return [...kinds.values()].flatMap((all) => {
    const [first, ...rest] = all
    if (!first || all.length <= MOST_OF_A_KIND) return all
    const places = rest.map(({ path, url, line }) => path ?? url ?? `line ${line}`)
    return { ...first, message: `${first.message} ${rest.length} more like it: ${listSome(places)}.` }
  })
}
