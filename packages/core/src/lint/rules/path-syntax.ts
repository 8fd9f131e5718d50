import { quote } from '../../diagnostics/text.js'
import type { Finding, LintRule } from '../rule.js'
import { rulesIn } from '../walk.js'

/** Whole segments only, since a query may well hold brackets or a colon. */
const FOREIGN = /\/(:[a-z]\w*[*+?]?|\[+(\.\.\.)?\w+\]+)(\/|\$?$)|\(\.[*+]\)|\\\./i

/** A choice of names or endings, as in `.{png,jpg}` or `/(de|fr)/`. */
const CHOICE = /^[^?]*[./](\{[\w-]+(, ?[\w-]+)+\}|\([\w-]+(\|[\w-]+)+\))/
const ROUTE_GROUP = /\/(\([a-z][\w-]*\))(\/|\*?\$?$)/i

export function foreignSyntaxIn(pattern: string): Finding | undefined {
  const group = ROUTE_GROUP.exec(pattern)?.[1]
  if (group)
    return {
      message: `${quote(pattern)} has the route group ${quote(group)}, which is a folder's name and no part of a URL.`,
      hint: 'List the URLs of the pages in that folder instead, as your browser shows them.',
    }
  if (CHOICE.test(pattern))
    return {
      message: `${quote(pattern)} looks like a choice between several paths, but crawlers match it letter for letter.`,
      hint: 'Write each of those paths by itself.',
    }
  if (!FOREIGN.test(pattern)) return undefined
  return {
    message: `${quote(pattern)} looks like a route or a regular expression, but crawlers match it letter for letter.`,
    hint: /^\/[:[(][^/]*\/?\$?$/.test(pattern)
      ? 'List the real paths. A "*" in this place would match pages all over the site.'
      : 'Only "*" and a final "$" are special. Write "*" for any text.',
  }
}

/** Crawlers take `:id`, `[slug]` or `(group)` literally. */
export const pathSyntax: LintRule = ({ file }, report) => {
  for (const { pattern, line } of rulesIn(file)) {
    const found = foreignSyntaxIn(pattern)
    if (found) report({ ...found, line })
  }
}
