// A build as a site: its routes, and its folder if it has one.
import { groupBy, remembering } from '@robotsmith/core/collections'
import { type Diagnostic, listSome, quote } from '@robotsmith/core/diagnostics'
import { basePath, type Generated, indexingFinder, keepsOutOfSearch, originOf } from '@robotsmith/core/generate'
import { applyLintSettings } from '@robotsmith/core/lint'
import { indexingMatcher, isNoindexOfSite } from '@robotsmith/core/protocol'
import { type BuiltFile, type PlacedFile, urlsOf } from '../../files/built.js'
import { type Routes, routesOfFiles } from '../../site/routes.js'
import type { Folder } from '../../site/site.js'
import type { RoutedBuild } from '../routed-build.js'
import { unmetExpectations } from '../rules/expectations.js'
import { iconAgentOf, PREVIEW_CRAWLERS } from '../rules/resources.js'
import { underBase } from '../rules/under-base.js'
import { runChecks } from '../run.js'
import { attempt, type CheckedSite, newSite, UNKNOWN_ORIGIN } from '../site.js'
import { type Files, fileAt, folderContent, linkedTranslations, listedInFiles } from './folder.js'

/** Search engines may know of a sitemap that robots.txt doesn't name. */
const USUAL_SITEMAP = /^sitemap[^/]*\.xml(\.gz)?$/i
const SAMPLED_PAGES = 10

export function checkBuild(
  build: Generated,
  given?: Routes,
  folder?: Folder,
  built: (BuiltFile | PlacedFile)[] = [],
): Diagnostic[] {
  const { environment, reading } = build.file
  // A server whose routes we aren't told may answer any URL.
  const routes = routesOfFiles(built, given ?? { pages: new Set(), serves: () => folder?.fallback === 'server' })
  const pages = built.filter(({ kind, name, versions }) => kind === 'page' && versions.includes(name))
  const isPublic = environment.access === 'public'
  const placed = new Map(built.flatMap((file) => ('path' in file ? [[file.name, file.path]] : [])))
  const files: Files = {
    pathOf: (name) => placed.get(name) ?? `${folder?.path}/${name}`,
    names: new Set(built.flatMap(({ versions }) => versions)),
    pages: new Set(pages.map(({ name }) => name)),
    appPage: folder?.fallback === 'index.html' ? folder.fallback : undefined,
    serves: routes.serves,
  }
  const base = basePath(build.facts.base)
  const inFolder = reading.sitemaps.map((url) => URL.parse(url)).find((url) => url && fileAt(files, base, url.pathname))
  const origin = originOf(environment, build.facts) ?? inFolder?.origin ?? ''
  const hiding = environment.indexing.filter((rule) => !rule.host && keepsOutOfSearch(rule))
  const rulesFor = indexingFinder({ indexing: hiding })
  const site: CheckedSite = {
    ...newSite(origin, reading, base),
    build,
    isLinted: true,
    noindexRuleAt(path) {
      if (hiding.length === 0) return undefined
      // A built page has one tag for all of its URLs.
      const name = fileAt(files, base, path)
      return rulesFor(site.agent, path, name ? urlsOf(name, base) : [])[0]
    },
  }

  const usual = built
    .filter(({ name }) => USUAL_SITEMAP.test(name))
    .map(({ urls }) => (origin || UNKNOWN_ORIGIN) + urls[0])
  const sitemaps = new Set([...reading.sitemaps, ...(isPublic ? usual : [])])
  // A site that is closed or hidden is so on purpose, so its files are not read.
  const content = isPublic
    ? folderContent(site, { ...files, sample: sampleOf(site, [...files.pages]) }, sitemaps)
    : { listed: listedInFiles(site, { ...files, names: new Set() }, sitemaps) }
  const noindex = environment.indexing.filter(isNoindexOfSite)
  const routed: RoutedBuild = {
    ...routes,
    file: build.file,
    base,
    noindex,
    noindexAt: indexingMatcher(noindex),
    translationsOf: remembering((path) => attempt(site, path, () => linkedTranslations(site, files, path)) ?? []),
  }
  const ofFolder = [...unmetExpectations(site, build, files), ...(folder ? underBase(environment, base, folder) : [])]
  // The config's own checks may have said already that a rule blocks the framework's files.
  const told = build.diagnostics.filter(({ code }) => code === 'assets-blocked').map(({ path }) => path)
  const found = runChecks(site, content, routed).filter(
    ({ code, path }) => code !== 'resource-blocked' || !told.includes(path),
  )
  return [...oneForEachPlace(applyLintSettings(found, environment.lint), origin), ...ofFolder]
}

/** Pages of one folder tend to load the same files, so each top folder gives a page before any gives a second. */
function sampleOf(site: CheckedSite, pages: string[]): Set<string> {
  const isLimited = (agent: string): boolean =>
    site.robots.obeyedBy(agent).rules.some(({ type }) => type === 'disallow')
  if (![site.agent, iconAgentOf(site), ...PREVIEW_CRAWLERS].some(isLimited)) return new Set()
  const byFolder = new Map(pages.map((name) => [name.slice(0, name.indexOf('/') + 1), name]))
  return new Set([...new Set(['index.html', ...byFolder.values(), ...pages])].slice(0, SAMPLED_PAGES))
}

/** One key of the config may be wrong for many URLs, and has one fix. */
function oneForEachPlace(findings: Diagnostic[], origin: string): Diagnostic[] {
  const groups = groupBy(findings, (found) => (found.path && found.url ? `${found.code} ${found.path}` : found))
  return [...groups.values()].map((all) => {
    const [first] = all
    const [, ...others] = new Set(all.map(({ url = '' }) => url.replace(`${origin}/`, '/')))
    if (others.length === 0) return first
    return { ...first, message: `${first.message} The same goes for ${listSome(others.map(quote))}.` }
  })
}
