// What a server build has ready as files, named as a static host would have them, for the checks of a site.
import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { builtFiles, filesIn, isFile, type PlacedFile, urlsOf } from '@robotsmith/kit'
import { inDistDir, type Project } from './site.js'

/** Pages for errors, and the shells of routes that have a parameter. */
const HAS_NO_URL = /^(_not-found|_global-error)$|^([^/]+\/)?(404|500)$|\[/

export function prerenderedFiles(project: Project): PlacedFile[] {
  const { basePath = '', trailingSlash, i18n } = project.config
  const manifest = inDistDir(project, 'prerender-manifest.json')
  const routes: Record<string, { initialStatus?: number }> = isFile(manifest)
    ? JSON.parse(readFileSync(manifest, 'utf8')).routes
    : {}

  const ofRouters = ['server/app', 'server/pages'].flatMap((router) => {
    const folder = inDistDir(project, router)
    return (existsSync(folder) ? filesIn(folder) : []).flatMap((file): PlacedFile | [] => {
      const [, route, ending] = /^(.*)\.(html|body)$/.exec(file) ?? []
      // A page that redirects, or calls notFound(), is prerendered too.
      const { initialStatus = 200 } = routes[route === 'index' ? '/' : `/${route}`] ?? {}
      if (!route || HAS_NO_URL.test(route) || initialStatus !== 200) return []
      const name = ending === 'body' ? route : nameOfPage(route, i18n?.defaultLocale, trailingSlash)
      const kind = ending === 'body' ? 'other' : 'page'
      return { name, kind, urls: urlsOf(name, `${basePath}/`), versions: [name], path: join(folder, file) }
    })
  })
  const publicFolder = join(project.root, 'public')
  return [
    ...builtFiles(publicFolder, basePath).map((file) => ({ ...file, path: join(publicFolder, file.name) })),
    ...ofRouters,
  ]
}

/** A server has each page at one URL, so its name has no `.html` unless it stands for a folder. */
function nameOfPage(route: string, defaultLocale: string | undefined, trailingSlash: boolean | undefined): string {
  const [first, ...rest] = route.split('/')
  const path = first === defaultLocale ? rest.join('/') : route
  if (path === '' || path === 'index') return 'index.html'
  return trailingSlash ? `${path}/index.html` : path
}
