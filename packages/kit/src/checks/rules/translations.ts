// Which of a site's pages stand under a locale.
import { addTo, remembering } from '@robotsmith/core/collections'
import type { RoutedBuild } from '../routed-build.js'
import { fillTemplate } from '../templates.js'

export const UNKNOWN_LOCALE = '[locale]'
const LOCALE_PARAMETER = /^\[+(\.\.\.)?(locale|lang|language|lng)\]+$/i
/** Language codes that are more often words, as in `/my/account`. They count where the folder has a home page. */
const ALSO_WORDS = /^(am|an|as|be|hr|id|io|is|it|my|no|or|os|ps|so|to|ts)$/i

let languages: Intl.DisplayNames | undefined

export function isLanguage(segment: string): boolean {
  const code = /^([a-z]{2})([-_]([a-z]{2}|\d{3}|han[st]))?$/i.exec(segment)?.[1]
  if (!code) return false
  // Loading the names takes longer than the rest of a small build's checks.
  languages ??= new Intl.DisplayNames('en', { type: 'language', fallback: 'none' })
  return languages.of(code) !== undefined
}

/** Gives a function that says whether a page under `[locale]` answers a path, with a locale or a `*` in it or without. */
export function pagesUnderLocale({ base, templates = [], locales = [] }: RoutedBuild): (path: string) => boolean {
  const split = (path: string): string[] => (path.startsWith(base) ? path.slice(base.length).split(/\/(.*)/) : [])
  const pages = new Set(
    templates.map(split).flatMap(([first = '', rest]) => (LOCALE_PARAMETER.test(first) && rest) || []),
  )
  return (path) => {
    const [first = '', rest = ''] = split(path)
    if (pages.has(rest) && (first === '*' || locales.includes(first) || isLanguage(first))) return true
    return path.startsWith(base) && pages.has(path.slice(base.length))
  }
}

/**
 * The locales that each page is in, by the part of its path that follows the locale. `inRules` are the locales that the
 * config names, which stand for a parameter whose values the build didn't show.
 */
export function localesOfPages(
  { base, pages, templates = [], locales = [] }: RoutedBuild,
  inRules: string[],
): Map<string, string[]> {
  const all = new Set([...pages, ...templates].filter((page) => page.startsWith(base)))
  const byFolder = new Map<string, string[]>()
  const foldersWith = new Map<string, number>()
  const mayBeLocale = remembering(
    (folder: string) => locales.includes(folder) || LOCALE_PARAMETER.test(folder) || isLanguage(folder),
  )
  for (const page of all) {
    const slash = page.indexOf('/', base.length)
    if (slash < 0 || slash === page.length - 1) continue
    const folder = page.slice(base.length, slash)
    if (!mayBeLocale(folder)) continue
    const rest = page.slice(slash + 1)
    addTo(byFolder, folder, rest)
    foldersWith.set(rest, (foldersWith.get(rest) ?? 0) + 1)
  }

  // A folder that only looks like a locale must repeat a page that is elsewhere too.
  const isLocale = (folder: string, rests: string[]): boolean =>
    locales.includes(folder) ||
    (isLanguage(folder) &&
      (!ALSO_WORDS.test(folder) || all.has(base + folder) || all.has(`${base}${folder}/`)) &&
      rests.some((rest) => all.has(base + rest) || (foldersWith.get(rest) ?? 0) > 1))
  const seen = [...byFolder].filter(([folder, rests]) => isLocale(folder, rests)).map(([folder]) => folder)
  const forParameter = [locales, seen, inRules].find((list) => list.length > 0) ?? [UNKNOWN_LOCALE]

  const byPage = new Map<string, string[]>()
  for (const [folder, rests] of byFolder)
    for (const locale of LOCALE_PARAMETER.test(folder) ? forParameter : seen.filter((each) => each === folder))
      for (const rest of rests) addTo(byPage, fillTemplate(`/${rest}`, 'x').slice(1), locale)
  return byPage
}
