import { existsSync } from 'node:fs'
import { join } from 'node:path'
import type { NextConfig } from 'next'
import {
  type Build,
  basePath,
  checkRoutes,
  type Diagnostic,
  entriesMatching,
  finding,
  type Routes,
  routesOfFiles,
} from 'robotsmith/internal'
import { readManifest } from './manifests.js'

interface Matched {
  regex: string
  page?: string
  internal?: boolean
}

interface RoutesManifest {
  staticRoutes: Matched[]
  dynamicRoutes: Matched[]
  redirects: Matched[]
  rewrites?: Matched[] | Record<string, Matched[]>
}

type Middlewares = Record<string, { matchers?: { regexp: string; has?: unknown }[] } | undefined>

/** Checks against the manifests of a finished server build. */
export function checkServerBuild(
  build: Build,
  config: NextConfig,
  { projectDir, distDir }: { projectDir: string; distDir: string },
): Diagnostic[] {
  const manifest = readManifest<RoutesManifest>(distDir, 'routes-manifest.json')
  const routes = manifest ? checkRoutes(build, routesOf(manifest, config, projectDir, distDir)) : []
  return [...routes, ...catchingMiddleware(config, distDir)]
}

/** next-sitemap writes its files after the build. */
export const makesSitemapsLater = (root: string): boolean => entriesMatching(root, /^next-sitemap\.config\./).length > 0

function routesOf(manifest: RoutesManifest, config: NextConfig, root: string, distDir: string): Routes {
  const { basePath: base = '', trailingSlash, i18n } = config
  const { staticRoutes, dynamicRoutes, redirects, rewrites = [] } = manifest
  const appRoutes = Object.entries(readManifest<Record<string, string>>(distDir, 'app-path-routes-manifest.json') ?? {})
  const handlers = new Set(appRoutes.filter(([file]) => file.endsWith('/route')).map(([, page]) => page))
  const matches =
    (path: string) =>
    ({ regex }: Matched): boolean =>
      new RegExp(regex).test(path)

  const pages = [...staticRoutes, ...dynamicRoutes].flatMap(({ page = '' }) =>
    trailingSlash ? [] : page.replace(/\/\[\[\.\.\.\w+\]\]$/, ''),
  )
  const prefixes = [base, ...(i18n?.locales ?? []).map((locale) => `${base}/${locale}`)]
  // A catch-all page answers any path, but not with a sitemap.
  const makers = [
    ...staticRoutes,
    ...dynamicRoutes.filter(
      ({ page = '' }) => handlers.has(page) || page.includes('sitemap') || page.startsWith('/api/'),
    ),
  ]
  const forwarders = [...redirects.filter(({ internal }) => !internal), ...Object.values(rewrites).flat()]
  const files = existsSync(join(root, 'public')) ? routesOfFiles(join(root, 'public'), basePath(base)) : undefined
  return {
    pages: new Set(prefixes.flatMap((prefix) => pages.map((page) => prefix + encodeURI(page)))),
    serves: (path) =>
      files?.serves(path) ||
      makers.some(matches(path.slice(base.length))) ||
      prefixes.some((prefix) => forwarders.some(matches(prefix + path.slice(base.length)))) ||
      makesSitemapsLater(root),
  }
}

function catchingMiddleware({ basePath: base = '', i18n }: NextConfig, distDir: string): Diagnostic[] {
  const edge = readManifest<{ middleware: Middlewares }>(distDir, 'server/middleware-manifest.json')?.middleware['/']
  const node = readManifest<{ functions: Middlewares }>(distDir, 'server/functions-config-manifest.json')?.functions[
    '/_middleware'
  ]
  const path = `${base}${i18n ? `/${i18n.defaultLocale}` : ''}/robots.txt`
  const matchers = [...(edge?.matchers ?? []), ...(node?.matchers ?? [])]
  if (!matchers.some(({ regexp, has }) => !has && new RegExp(regexp).test(path))) return []
  return [
    finding(
      'middleware-catches',
      'The middleware (or proxy) runs for /robots.txt. If it redirects to a locale or a login, crawlers get no rules.',
      "Leave the file out of its matcher, as in: export const config = { matcher: '/((?!robots.txt).*)' }",
    ),
  ]
}
