// A single-page app answers many routes with one page, so a tag in that page would hold for all of them.
import { APP_PAGES, type BuiltFile } from '../files/built.js'
import { isForEveryUrl, type Match, type StaticSite } from './matches.js'

export interface App {
  /** The pages that answer URLs which have no file. */
  pages: BuiltFile[]
  /** Patterns for those URLs. */
  routes: string[]
  /** Each page by its URLs, if the whole site is an app. */
  pageAt: ReadonlyMap<string, BuiltFile>
}

export function appOf({ files, fallback, appPage, appRoutes = [] }: StaticSite): App {
  const isApp = fallback === 'index.html'
  const routes = isApp ? ['/'] : appRoutes
  const names = [...APP_PAGES, '404.html', ...(isApp ? ['index.html', appPage] : [])]
  const pages = routes.length > 0 ? files.filter(({ kind }) => kind === 'page') : []
  const pageAt = new Map<string, BuiltFile>()
  for (const page of isApp ? pages : []) for (const url of page.urls) pageAt.set(url, page)
  return { pages: pages.filter(({ name }) => names.includes(name)), routes, pageAt }
}

/** The pages that can't have a rule as a tag, because they also answer a route that it doesn't cover. */
export function sharedPages(match: Match, app: App): BuiltFile[] {
  if (isForEveryUrl(match)) return []
  const exceptedRoutes = match.rule.except?.filter((pattern) => !app.pageAt.has(pattern.replace(/\$$/, ''))) ?? []
  return [...app.pages, ...exceptedRoutes.flatMap((pattern) => appPagesAbove(pattern, app))]
}

/** A folder's own index.html may answer the routes below it, as admin/index.html does /admin/users. */
export function appPagesAbove(pattern: string, { pageAt }: App): BuiltFile[] {
  const folders = [...pattern.slice(0, -1).matchAll(/(?<=.)\//g)].map(({ index }) => pattern.slice(0, index + 1))
  return folders.flatMap((folder) => pageAt.get(folder) ?? [])
}
