// What a server build will answer, by the manifests that the compiler writes.
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { type Diagnostic, finding } from '@robotsmith/core/diagnostics'
import { covers } from '@robotsmith/core/protocol'
import { builtFiles, encodeTemplate, fillTemplate, isFile, type Routes, routesOfFiles } from '@robotsmith/kit'
import type { NextConfig } from 'next'
import { nextSitemapConfigs } from './owners.js'
import { inDistDir, type Project } from './site.js'

type Middlewares = Record<string, { matchers?: { regexp: string; has?: unknown }[] } | undefined>

function readManifest<T = unknown>(project: Project, name: string): Record<string, T | undefined> {
  const file = inDistDir(project, `server/${name}-manifest.json`)
  return isFile(file) ? JSON.parse(readFileSync(file, 'utf8')) : {}
}

/** Route groups and slots add nothing to a URL. */
const pathOfEntry = (entry: string): string => entry.replace(/\/(\([^/()]*\)|@[^/]*)(?=\/)|\/(page|route)$/g, '') || '/'

/** `forwards` says whether a redirect or a rewrite takes a path. */
export function routesOf(project: Project, forwards: (path: string) => boolean): Routes {
  const { basePath: base = '', trailingSlash, i18n } = project.config
  const inApp = (name: string): string[] =>
    Object.keys(readManifest(project, 'app-paths'))
      .filter((entry) => entry.endsWith(name))
      .map(pathOfEntry)
  const inPages = Object.keys(readManifest(project, 'pages'))
  const isApi = (page: string): boolean => page.startsWith('/api/')
  // Pages link to a default locale without its prefix. Only the Pages Router has these locales.
  const defaults = [i18n, ...(i18n?.domains ?? [])].map((each) => each?.defaultLocale)
  const locales = i18n?.locales.filter((locale) => !defaults.includes(locale)) ?? []
  const withLocales = (page: string): string[] => [page, ...locales.map((locale) => `/${locale}${page}`)]

  const toUrl = (route: string): string => encodeTemplate(base + route)
  const pages = [...inApp('/page'), ...inPages.filter((page) => !isApi(page)).flatMap(withLocales)].map(toUrl)
  const handlers = [...inApp('/route'), ...inPages.filter(isApi)].map(toUrl)
  // A catch-all page answers any path, but not with a sitemap.
  const makers = [...handlers, ...pages.filter((page) => !page.includes('[') || page.includes('sitemap'))]
  const files = routesOfFiles(builtFiles(join(project.root, 'public'), base))
  return {
    pages: new Set(
      trailingSlash ? [] : [...pages, ...handlers].map((page) => page.replace(/\/\[\[\.\.\.\w+\]\]$/, '')),
    ),
    templates: trailingSlash ? pages.map((page) => page.replace(/\/?$/, '/')) : pages,
    resources: [...handlers, ...(files.resources ?? [])],
    locales,
    serves: (path) =>
      files.serves(path) ||
      makers.some((route) =>
        covers(`${fillTemplate(route.replace('/[[', '[').replace(']]', ']'), '*')}$`, `${path}$`),
      ) ||
      forwards(path) ||
      // next-sitemap writes its files after the build.
      nextSitemapConfigs(project.root).length > 0,
  }
}

export function catchingMiddleware(project: Project): Diagnostic[] {
  const { basePath = '', i18n } = project.config
  const edge = readManifest<Middlewares>(project, 'middleware').middleware?.['/']
  const node = readManifest<Middlewares>(project, 'functions-config').functions?.['/_middleware']
  const path = `${basePath}${i18n ? `/${i18n.defaultLocale}` : ''}/robots.txt`
  const matchers = [...(edge?.matchers ?? []), ...(node?.matchers ?? [])]
  if (!matchers.some(({ regexp, has }) => !has && new RegExp(regexp).test(path))) return []
  return [
    finding(
      'middleware-catches',
      'The middleware (or proxy) runs for /robots.txt. If it redirects to a locale or a login, crawlers get no rules.',
      `Leave the file out of its matcher. Where that has "(?!", write "(?!robots.txt|". If it has no matcher, add: export const config = { matcher: '/((?!robots.txt).*)' }. If it already lets the file through, set lint: { 'middleware-catches': 'off' }.`,
    ),
  ]
}

/** The settings that tell the route, and that Next's final config lacks. Not every route is run by the build. */
export function lostSettings(project: Project, isApi: boolean): string[] {
  const file = inDistDir(project, 'required-server-files.json')
  if (!isFile(file)) return []
  const { transpilePackages, compiler }: NextConfig = JSON.parse(readFileSync(file, 'utf8')).config
  return [
    ...(!isApi || transpilePackages?.includes('robotsmith') ? [] : ['transpilePackages']),
    ...(compiler?.defineServer?.['process.env.ROBOTSMITH_HANDOVER'] ? [] : ['compiler.defineServer']),
  ]
}
