import { addTo } from '@robotsmith/core/collections'
import { type Diagnostic, finding } from '@robotsmith/core/diagnostics/diagnostic'
import { quote } from '@robotsmith/core/diagnostics/text'
import type { Generated } from '@robotsmith/core/generate/generate'
import { basePath } from '@robotsmith/core/generate/sitemaps'
import { isAccepted } from '@robotsmith/core/lint/settings'
import { distinctObeyed, rulesIn } from '@robotsmith/core/lint/walk'
import { indexingMatcher, isNoindexOfSite } from '@robotsmith/core/protocol/indexing'
import { matchesHome } from '@robotsmith/core/protocol/path-hints'
import { matchesEverything } from '@robotsmith/core/protocol/pattern'
import type { Routes } from '../../site/routes.js'
import { isLanguage, type Translation, translationsOf, UNKNOWN_LOCALE } from './translations.js'

/** A rule that covers a page, and not its translation at `path`. */
interface Miss {
  pattern: string
  place: string | undefined
  path: string
  /** The rule, as it would be written for the translation. */
  translated: string
}

export function missedLocales({ file, facts }: Generated, routes: Routes): Diagnostic[] {
  const { reading, environment, placeOfLine } = file
  if (environment.access !== 'public') return []
  const base = basePath(facts.base)
  const noindex = environment.indexing.filter(isNoindexOfSite)
  const firstSegments = [...rulesIn(reading), ...noindex].map(({ pattern }) => pattern.slice(base.length).split('/')[0])
  const inRules = [...new Set(firstSegments)].filter((segment = '') => isLanguage(segment)) as string[]
  const pages = versionsOfPages(translationsOf(routes, base, inRules))
  if (pages.length === 0) return []

  const misses = new Map<string, Miss[]>()
  const add = (covered: Translation, missed: Translation, pattern: string, place: string | undefined): void => {
    const start = startOfLocale(base, covered.locale)
    // A rule for a whole language is meant for that language alone.
    const isForRoute = pattern.startsWith(start) && !matchesHome(pattern.slice(start.length - 1))
    if (!isForRoute || isAccepted(environment.lint, 'locale-missed', missed.path)) return
    const translated = startOfLocale(base, missed.locale) + pattern.slice(start.length)
    addTo(misses, `${place} ${pattern}`, { pattern, place, path: missed.path, translated })
  }
  /** `ruleFor` gives the rule that covers a path, or `'meant'` where the config leaves it out on purpose. */
  const compare = (ruleFor: (path: string) => { pattern: string; place?: string } | 'meant' | undefined): void => {
    for (const versions of pages) {
      const rules = versions.map(({ path }) => ruleFor(path))
      const at = rules.findIndex((rule) => typeof rule === 'object')
      const [rule, covered] = [rules[at], versions[at]]
      if (typeof rule !== 'object' || !covered) continue
      // The first version has no locale in front, and may not exist.
      for (const missed of versions.filter((_, index) => index > 0 && !rules[index]))
        add(covered, missed, rule.pattern, rule.place)
    }
  }

  for (const { obeyed } of distinctObeyed(reading))
    compare((path) => {
      const rule = obeyed.decide(path)
      if (rule?.type === 'disallow') return { pattern: rule.pattern, place: placeOfLine(rule.line) }
      return rule && !matchesEverything(rule.pattern) ? 'meant' : undefined
    })
  const rulesAt = indexingMatcher(noindex)
  compare((path) => rulesAt(path).map(({ pattern, path: place }) => ({ pattern, place }))[0])
  return [...misses.values()].map((all) => describe(all as [Miss, ...Miss[]], base))
}

const startOfLocale = (base: string, locale: string): string => (locale ? `${base}${locale}/` : base)

/** The versions of each page. The first is its path with no locale in front. */
function versionsOfPages(translations: Translation[]): Translation[][] {
  const byPage = new Map<string, Translation[]>()
  for (const translation of translations) addTo(byPage, translation.plain, translation)
  return [...byPage].map(([plain, all]) => [{ locale: '', path: plain, plain }, ...all])
}

function describe(misses: [Miss, ...Miss[]], base: string): Diagnostic {
  const [{ pattern, place, path }] = misses
  const patterns = [...new Set(misses.map(({ translated }) => quote(translated)))].join(', ')
  const add = patterns.includes(UNKNOWN_LOCALE)
    ? `Add ${patterns} for each of your locales, with its code in place of ${UNKNOWN_LOCALE}.`
    : `Add ${patterns}.`
  const hint = base === '/' ? `${add} localize(paths, locales) from robotsmith makes such a list.` : add
  const message = `${quote(pattern)} misses the same page in another locale, such as ${quote(path)}.`
  return finding('locale-missed', message, hint, { path: place })
}
