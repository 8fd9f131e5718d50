import { groupBy, isNew } from '@robotsmith/core/collections'
import { type Diagnostic, finding, listSome, quote } from '@robotsmith/core/diagnostics'
import { distinctCrawlerRules, isAccepted, rulesIn } from '@robotsmith/core/lint'
import { indexingMatcher, matchesEverything, matchesHome } from '@robotsmith/core/protocol'
import type { RoutedBuild } from '../routed-build.js'
import { isLanguage, localesOfPages, UNKNOWN_LOCALE } from './translations.js'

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

export function missedLocales(build: RoutedBuild): Diagnostic[] {
  const { file, base, noindex, noindexAt } = build
  const { reading, environment, placeOfLine } = file
  if (environment.access !== 'public') return []
  const patterns = [...rulesIn(reading), ...noindex].map(({ pattern }) => pattern)
  if (patterns.every(matchesEverything)) return []
  const firstSegments = new Set(patterns.map((pattern) => pattern.slice(base.length).split('/')[0] ?? ''))
  const localesByPage = localesOfPages(build, [...firstSegments].filter(isLanguage))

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
    const [rule] = noindexAt(path)
    if (rule) return { pattern: rule.pattern, place: rule.path }
    return beforeExceptions(path).length > 0 ? 'meant' : undefined
  })

  const ruleOf = ({ place, pattern }: Miss): string => `${place} ${pattern}`
  const seen = new Set<string>()
  const misses = finders
    .flatMap((ruleFor) => [...missesByPrefix(localesByPage, ruleFor, base), ...missesByLink(build, ruleFor)])
    .filter((miss) => isNew(seen, `${ruleOf(miss)} ${miss.path.replace(/\/$/, '')}`))
    .filter(({ path }) => !isAccepted(environment.lint, 'locale-missed', path))
  return [...groupBy(misses, ruleOf).values()].map((all) => describe(all, base))
}

/** A rule for a whole language is meant for that language alone. `start` is the path of that language's home page. */
const isForPage = (pattern: string, start: string): boolean =>
  pattern.startsWith(start) && !matchesHome(pattern.slice(start.length - 1))

/** Among pages whose paths differ only in the locale in front. */
function missesByPrefix(localesByPage: Map<string, string[]>, ruleFor: RuleFinder, base: string): Miss[] {
  return [...localesByPage].flatMap(([page, locales]) => {
    const starts = ['', ...locales].map((locale) => startOfLocale(base, locale))
    const rules = starts.map((start) => ruleFor(start + page))
    const at = rules.findIndex((rule) => typeof rule === 'object')
    const [rule, covered = base] = [rules[at], starts[at]]
    if (typeof rule !== 'object' || !isForPage(rule.pattern, covered)) return []
    // The first version has no locale in front, and may not exist.
    return starts
      .filter((_, index) => index > 0 && !rules[index])
      .map((start) => ({
        ...rule,
        path: start + page,
        translated: start + rule.pattern.slice(covered.length),
        isByPrefix: true,
      }))
  })
}

/** Among pages that name each other in `hreflang` links. Only the pages that a rule covers are read. */
function missesByLink({ base, pages, translationsOf }: RoutedBuild, ruleFor: RuleFinder): Miss[] {
  return [...pages].flatMap((page) => {
    const rule = ruleFor(page)
    if (typeof rule !== 'object') return []
    const folder = page.slice(base.length).split('/', 1)[0] ?? ''
    if (!isForPage(rule.pattern, startOfLocale(base, isLanguage(folder) ? folder : ''))) return []
    return translationsOf(page)
      .filter((path) => !ruleFor(path))
      .map((path) => ({ ...rule, path, translated: `${path}$` }))
  })
}

const startOfLocale = (base: string, locale: string): string => (locale ? `${base}${locale}/` : base)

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
