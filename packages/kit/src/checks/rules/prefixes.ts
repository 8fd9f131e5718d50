import { addTo } from '@robotsmith/core/collections'
import { type Diagnostic, distinct, finding, listSome, quote } from '@robotsmith/core/diagnostics'
import { distinctCrawlerRules, isAccepted } from '@robotsmith/core/lint'
import type { RoutedBuild } from '../routed-build.js'

/** Finds rules that name one page and also decide for its neighbour, as `/thanks` does for `/thanksgiving`. */
export function caughtNeighbours({ file, pages, noindex, noindexAt }: RoutedBuild): Diagnostic[] {
  if (file.environment.access !== 'public') return []
  const namesPage = ({ pattern }: { pattern: string }): boolean =>
    !pattern.endsWith('/') && (pages.has(pattern) || pages.has(`${pattern}/`))
  const neighboursOf = <T extends { pattern: string }>(rules: T[], rulesAt: (page: string) => T[]): [T, string[]][] => {
    const suspects = new Set(rules.filter(namesPage))
    const caught = new Map<T, string[]>()
    for (const page of suspects.size > 0 ? pages : [])
      for (const rule of isAccepted(file.environment.lint, 'prefix-catches', page) ? [] : rulesAt(page))
        if (suspects.has(rule) && !`${page}/`.startsWith(`${rule.pattern}/`)) addTo(caught, rule, page)
    return [...caught]
  }

  const blocked = [...distinctCrawlerRules(file.reading)].flatMap(({ name, obeyed }) => {
    const disallows = obeyed.rules.filter(({ type }) => type === 'disallow')
    return neighboursOf(disallows, (page) => [obeyed.decide(page) ?? []].flat()).map(([{ pattern, line }, caught]) =>
      describe(pattern, caught, ['$', '?', '/'], file.placeOfLine(line, name)),
    )
  })
  const hidden = neighboursOf(noindex, noindexAt).map(([{ pattern, path }, caught]) => {
    // A noindex that matches nothing would get a warning of its own.
    const hasFolder = [...pages].some((page) => page.startsWith(`${pattern}/`))
    return describe(pattern, caught, hasFolder ? ['$', '/'] : ['$'], path)
  })
  return distinct([...blocked, ...hidden])
}

function describe(pattern: string, caught: string[], endings: string[], path: string | undefined): Diagnostic {
  const neighbours = listSome(caught.map((page) => quote(page)))
  const exact = listSome(endings.map((ending) => quote(pattern + ending)))
  return finding(
    'prefix-catches',
    `${quote(pattern)} also matches ${neighbours}, because a rule covers every path that starts with it.`,
    `Write ${exact} instead. If you mean all of these pages, write ${quote(`${pattern}*`)}.`,
    { path },
  )
}
