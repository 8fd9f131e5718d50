import { basename, join, sep } from 'node:path'
import { fileURLToPath } from 'node:url'
import { encodeTemplate, entriesMatching, type FolderOutput, isFile, type Routes, rootAbove } from 'robotsmith/internal'
import { DEFAULT_SITEMAP, type Project } from './site.js'

export function outputOf(project: Project, dir: URL): FolderOutput {
  const { adapter, base, root, vite } = project.astro
  const hasServer = project.routes.some(({ isPrerendered, origin }) => !isPrerendered && origin !== 'internal')
  const folder = join(fileURLToPath(dir), sep)
  const originFolder = adapter?.name === '@astrojs/cloudflare' ? rootAbove(folder, decodeURI(base)) : undefined
  return {
    kind: 'folder',
    folder,
    originFolder,
    copies: adapter?.name === '@astrojs/vercel' ? [fileURLToPath(new URL('.vercel/output/static', root))] : [],
    otherUrls: hasServer ? 'server' : 'missing',
    // The Node server answers at the root as well as under the base.
    isFileAtRoot: originFolder !== undefined || adapter?.name === '@astrojs/node',
    routes: routesOf(project),
    // The sitemap integration's `filenameBase` can't be read, so its file's name is known only now.
    sitemaps: isFile(join(folder, DEFAULT_SITEMAP))
      ? undefined
      : entriesMatching(folder, /-index\.xml$/).map((file) => basename(file)),
    history: vite.build?.emptyOutDir === false ? 'reused' : 'emptied',
  }
}

/** What Astro answers besides the files that it built. */
function routesOf({ routes, astro: { base, trailingSlash, adapter, i18n } }: Project): Routes {
  const prefix = encodeURI(decodeURI(base)).replace(/\/$/, '')
  const own = routes.filter(({ origin }) => origin !== 'internal')
  // A static host redirects "/a" to the folder "/a/". A server answers both.
  const answersWithoutSlash = trailingSlash === 'never' || (trailingSlash === 'ignore' && adapter !== undefined)
  const pages = own.flatMap(({ type, pathname }) =>
    answersWithoutSlash && type === 'page' && pathname ? prefix + encodeURI(pathname) : [],
  )
  const makers = own.filter(
    ({ type, isPrerendered, pattern }) =>
      type === 'redirect' || (!isPrerendered && (type === 'endpoint' || pattern.includes('.xml'))),
  )
  // The files of a prerendered route speak for it.
  const onDemand = (wanted: string): string[] =>
    own.flatMap(({ type, isPrerendered, pattern }) =>
      type === wanted && !isPrerendered ? prefix + encodeTemplate(pattern) : [],
    )
  const { locales = [], defaultLocale, routing } = i18n ?? {}
  const isDefaultPrefixed = typeof routing === 'object' && routing.prefixDefaultLocale
  return {
    pages: new Set(pages),
    templates: onDemand('page').map((page) => (trailingSlash === 'always' ? page.replace(/\/?$/, '/') : page)),
    resources: onDemand('endpoint'),
    locales: locales
      .map((locale) => (typeof locale === 'string' ? locale : locale.path))
      .filter((locale) => isDefaultPrefixed || locale !== defaultLocale),
    serves: (path) => makers.some(({ patternRegex }) => patternRegex.test(path.slice(prefix.length))),
  }
}
