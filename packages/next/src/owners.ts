import { existsSync, readFileSync } from 'node:fs'
import { basename, join, relative } from 'node:path'
import { type Diagnostic, entriesMatching, routeOwner, secondOwner, staticOwners } from 'robotsmith/internal'

/** `app` or `pages`, which Next takes from `src` only where the root has none. */
export function routerFolder(root: string, name: 'app' | 'pages'): string {
  return existsSync(join(root, name)) ? join(root, name) : join(root, 'src', name)
}

/** A folder, and the route groups in it, which add nothing to a URL. */
function withRouteGroups(folder: string): string[] {
  return [folder, ...entriesMatching(folder, /^\(.*\)$/).flatMap(withRouteGroups)]
}

function routeFiles(root: string): string[] {
  return withRouteGroups(routerFolder(root, 'app')).flatMap((folder) =>
    entriesMatching(join(folder, 'robots.txt'), /^(route|page)\.[cm]?[jt]sx?$/),
  )
}

const isOurs = (file: string): boolean => /\bcreateRoute\b/.test(readFileSync(file, 'utf8'))

/** Whether the site has a route made with `createRoute`, and whether Next will prerender it. */
export function ownRoute(root: string): 'dynamic' | 'static' | undefined {
  const file = routeFiles(root).find(isOurs)
  if (!file) return undefined
  return /^export const (dynamic = .force-static|revalidate = [1-9f])/m.test(readFileSync(file, 'utf8'))
    ? 'static'
    : 'dynamic'
}

export function ownersIn(root: string): Diagnostic[] {
  const app = routerFolder(root, 'app')
  const routes = [
    ...entriesMatching(app, /^robots\.[jt]sx?$/),
    ...routeFiles(root).filter((file) => !isOurs(file)),
    ...entriesMatching(routerFolder(root, 'pages'), /^robots\.txt(\.[jt]sx?)?$/),
  ]
  const sitemapConfigs = entriesMatching(root, /^next-sitemap\.config\.[cm]?[jt]s$/).filter((file) =>
    /^(?:(?!\/\/).)*generateRobotsTxt['"]?\s*:\s*(?!\s|false)/m.test(
      readFileSync(file, 'utf8').replace(/https?:\/\//g, ''),
    ),
  )
  return [
    ...staticOwners(join(root, 'public')),
    ...staticOwners(app),
    ...routes.map((file) => routeOwner(relative(root, file))),
    ...sitemapConfigs.map((file) => secondOwner('next-sitemap', `Set generateRobotsTxt: false in ${basename(file)}.`)),
  ]
}
