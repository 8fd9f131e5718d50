import { addTo, groupBy, isNew, remembering } from '@robotsmith/core/collections'
import { type Diagnostic, finding, listSome, quote } from '@robotsmith/core/diagnostics'
import { basePath, type Generated } from '@robotsmith/core/generate'
import { distinctCrawlerRules, isAccepted, rulesIn } from '@robotsmith/core/lint'
import { indexingMatcher, isNoindexOfSite, matchesEverything, matchesHome } from '@robotsmith/core/protocol'
import type { Routes } from '../../site/routes.js'
import { isLanguage, type Translation, translationsOf, UNKNOWN_LOCALE } from './translations.js'

/** A rule that covers a page, and not its translation at `path`. */
interface Miss {
  pattern: string
  place?: string
  path: string
  /** The rule, as it would be written for the translation. */
  translated: string
  /** The two paths differ only in the locale. */
  isByPrefix?: boolean
}

/** The rule that covers a path, or `'meant'` where the config leaves the path out on purpose. */
type RuleFinder = (path: string) => { pattern: string; place?: string } | 'meant' | undefined

const MOST_ADVISED_PATHS = 50

export function missedLocales({ file, facts }: Generated, routes: Routes): Diagnostic[] {
  const { reading, environment, placeOfLine } = file
  if (environment.access !== 'public') return []
  const base = basePath(facts.base)
  const noindex = environment.indexing.filter(isNoindexOfSite)
  const patterns = [...rulesIn(reading), ...noindex].map(({ pattern }) => pattern)
  if (patterns.every(matchesEverything)) return []
  const firstSegments = new Set(patterns.map((pattern) => pattern.slice(base.length).split('/')[0] ?? ''))
  const pages = versionsOfPages(translationsOf(routes, base, [...firstSegments].filter(isLanguage)))

  const rulesAt = indexingMatcher(noindex)
  const finders = [...distinctCrawlerRules(reading)].map(
    ({ obeyed }): RuleFinder =>
      (path) => {
        const rule = obeyed.decide(path)
        if (rule?.type === 'disallow') return { pattern: rule.pattern, place: placeOfLine(rule.line) }
        return rule && !matchesEverything(rule.pattern) ? 'meant' : undefined
      },
  )
  const beforeExceptions = indexingMatcher(noindex.map((rule) => ({ ...rule, except: undefined })))
  finders.push((path) => {
    const [rule] = rulesAt(path)
    if (rule) return { pattern: rule.pattern, place: rule.path }
    return beforeExceptions(path).length > 0 ? 'meant' : undefined
  })

  const linkedFrom = remembering((page: string) => routes.translationsOf?.(page) ?? [])
  const byRule = new Map<string, Miss[]>()
  const seen = new Set<string>()
  for (const ruleFor of finders)
    for (const miss of [
      ...missesByPrefix(pages, ruleFor, base),
      ...missesByLink(routes.pages, linkedFrom, ruleFor, base),
    ]) {
      const rule = `${miss.place} ${miss.pattern}`
      const isNews = isNew(seen, `${rule} ${miss.path.replace(/\/$/, '')}`)
      if (isNews && !isAccepted(environment.lint, 'locale-missed', miss.path)) addTo(byRule, rule, miss)
    }
  return [...byRule.values()].map((all) => describe(all as [Miss, ...Miss[]], base))
}

/** A rule for a whole language is meant for that language alone. `start` is the path of that language's home page. */
const isForPage = (pattern: string, start: string): boolean =>
  pattern.startsWith(start) && !matchesHome(pattern.slice(start.length - 1))

/** Among pages whose paths differ only in the locale in front. */
function missesByPrefix(pages: Translation[][], ruleFor: RuleFinder, base: string): Miss[] {
  return pages.flatMap((versions) => {
    const rules = versions.map(({ path }) => ruleFor(path))
    const at = rules.findIndex((rule) => typeof rule === 'object')
    const [rule, start] = [rules[at], startOfLocale(base, versions[at]?.locale ?? '')]
    if (typeof rule !== 'object' || !isForPage(rule.pattern, start)) return []
    // The first version has no locale in front, and may not exist.
    return versions
      .filter((_, index) => index > 0 && !rules[index])
      .map(({ path, locale }) => ({
        ...rule,
        path,
        translated: startOfLocale(base, locale) + rule.pattern.slice(start.length),
        isByPrefix: true,
      }))
  })
}

/** Among pages that name each other in `hreflang` links. Only the pages that a rule covers are read. */
function missesByLink(
  pages: Iterable<string>,
  linkedFrom: (page: string) => string[],
  ruleFor: RuleFinder,
  base: string,
): Miss[] {
  return [...pages].flatMap((page) => {
    const rule = ruleFor(page)
    if (typeof rule !== 'object') return []
    const folder = page.slice(base.length).split('/', 1)[0] ?? ''
    if (!isForPage(rule.pattern, startOfLocale(base, isLanguage(folder) ? folder : ''))) return []
    return linkedFrom(page)
      .filter((path) => !ruleFor(path))
      .map((path) => ({ ...rule, path, translated: `${path}$` }))
  })
}

const startOfLocale = (base: string, locale: string): string => (locale ? `${base}${locale}/` : base)

/** The versions of each page. The first is its path with no locale in front. */
function versionsOfPages(translations: Translation[]): Translation[][] {
  const byPage = groupBy(translations, ({ plain }) => plain)
  return [...byPage].map(([plain, all]) => [{ locale: '', path: plain, plain }, ...all])
}

function describe(misses: [Miss, ...Miss[]], base: string): Diagnostic {
  const [{ pattern, place, path, isByPrefix }] = misses
  const patterns = listSome([...new Set(misses.map(({ translated }) => quote(translated)))], MOST_ADVISED_PATHS)
  const add = patterns.includes(UNKNOWN_LOCALE)
    ? `Add ${patterns} for each of your locales, with its code in place of ${UNKNOWN_LOCALE}.`
    : `Add ${patterns}.`
  const hint =
    base === '/' && isByPrefix
      ? `${add} localize(paths, locales) from robotsmith makes such a list. Where a locale translates the path too, write the path that your browser shows.`
      : add
  const message = `${quote(pattern)} misses the same page in another locale, such as ${quote(path)}.`
  return finding('locale-missed', message, hint, { path: place })
}
