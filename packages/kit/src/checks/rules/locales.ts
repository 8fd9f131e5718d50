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

/** A rule that covers a path, and not its translation. */
interface Miss extends Translation {
  pattern: string
  place: string | undefined
}

export function missedLocales({ file, facts }: Generated, routes: Routes): Diagnostic[] {
  const { reading, environment, placeOfLine } = file
  if (environment.access !== 'public') return []
  const base = basePath(facts.base)
  const noindex = environment.indexing.filter(isNoindexOfSite)
  const firstSegments = [...rulesIn(reading), ...noindex].map(({ pattern }) => pattern.slice(base.length).split('/')[0])
  const inRules = [...new Set(firstSegments)].filter((segment = '') => isLanguage(segment)) as string[]
  const translations = translationsOf(routes, base, inRules)
  if (translations.length === 0) return []

  const misses = new Map<string, Miss[]>()
  const add = (translation: Translation, pattern: string, place: string | undefined): void => {
    const isForRoute = pattern.startsWith(base) && !matchesHome(pattern.slice(base.length - 1))
    if (isForRoute && !isAccepted(environment.lint, 'locale-missed', translation.path))
      addTo(misses, `${place} ${pattern}`, { ...translation, pattern, place })
  }
  for (const { obeyed } of distinctObeyed(reading))
    for (const translation of translations) {
      const rule = obeyed.decide(translation.plain)
      if (rule?.type !== 'disallow') continue
      // An allow of the translation is there on purpose.
      const other = obeyed.decide(translation.path)
      if (!other || (other.type === 'allow' && matchesEverything(other.pattern)))
        add(translation, rule.pattern, placeOfLine(rule.line))
    }
  const rulesAt = indexingMatcher(noindex)
  for (const translation of translations) {
    const [rule] = rulesAt(translation.plain)
    if (rule && rulesAt(translation.path).length === 0) add(translation, rule.pattern, rule.path)
  }
  return [...misses.values()].map((all) => describe(all as [Miss, ...Miss[]], base))
}

function describe(misses: [Miss, ...Miss[]], base: string): Diagnostic {
  const [{ pattern, place, path }] = misses
  const locales = [...new Set(misses.map(({ locale }) => locale))]
  const patterns = locales.map((locale) => quote(base + locale + pattern.slice(base.length - 1))).join(', ')
  const add = locales.includes(UNKNOWN_LOCALE)
    ? `Add ${patterns} for each of your locales, with its code in place of ${UNKNOWN_LOCALE}.`
    : `Add ${patterns}.`
  const hint = base === '/' ? `${add} localize(paths, locales) from robotsmith makes such a list.` : add
  const message = `${quote(pattern)} misses the same page in another locale, such as ${quote(path)}.`
  return finding('locale-missed', message, hint, { path: place })
}
