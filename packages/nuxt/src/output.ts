import { join, posix, sep } from 'node:path'
import type { NuxtPage } from '@nuxt/schema'
import { encodeTemplate, isFile, type Output, type Routes, rootAbove, routesIn } from 'robotsmith/internal'
import { handlersOf, type Project } from './site.js'

/** These have a server that can serve files, behind a CDN that serves them first. */
const CDN_FIRST = /^(aws.?amplify|edgio|layer0)$/i

/** Whether public files and prerendered pages pass through our middleware. Otherwise a CDN serves them. */
export const servesFiles = ({ nitro: { options } }: Project): boolean =>
  !options.static && Boolean(options.serveStatic) && !CDN_FIRST.test(options.preset)

export function outputOf(project: Project): Output {
  const { app, ssr } = project.nuxt.options
  const { static: isStatic, output } = project.nitro.options
  const folder = join(output.publicDir, sep)
  // Nitro has recorded the size of each file that it serves, so those must stay as they are.
  if (servesFiles(project)) {
    const fix = 'Move its rules into your config, and turn its robots.txt off.'
    const owners = isFile(join(folder, 'robots.txt')) ? [{ tool: 'Another module or build step', fix }] : []
    return { kind: 'server', where: "Nitro's server", routes: routesOf(project), owners }
  }
  // Most platforms' presets put the files in a folder that is named for the base.
  const originFolder = rootAbove(folder, app.baseURL)
  return {
    kind: 'folder',
    folder,
    originFolder,
    isFileAtRoot: originFolder !== undefined || !isStatic,
    otherUrls: !isStatic ? 'server' : ssr ? 'missing' : 'app',
    routes: isStatic ? undefined : routesOf(project),
    history: 'emptied',
  }
}

function routesOf({ nuxt, nitro }: Project): Routes {
  const { baseURL } = nuxt.options.app
  const files = routesIn(nitro.options.output.publicDir, baseURL)
  // The handler of "/**" renders pages. Any other with a parameter may answer whatever starts as it does.
  const handled = handlersOf(nitro).flatMap(({ route }) => (route && route !== '/**' ? posix.join(baseURL, route) : []))
  const isHandled = (path: string): boolean =>
    handled.some((route) => (/[:*]/.test(route) ? path.startsWith(route.replace(/[:*].*/, '')) : path === route))
  const paths = pathsOf(nuxt.apps.default?.pages ?? [], '/').map((path) => encodeTemplate(posix.join(baseURL, path)))
  return {
    pages: new Set(paths.filter((path) => !path.includes(':'))),
    templates: paths.map(asTemplate),
    resources: [...handled.map(asTemplate), ...(files.resources ?? [])],
    serves: (path) => files.serves(path) || isHandled(path),
  }
}

/** Vue Router writes a parameter as `:id()`, and Nitro as `:id` or `**:rest`. */
const asTemplate = (route: string): string =>
  route.replace(/(\*\*)?:(\w+)(\([^)]*\))?[?*+]?/g, '[$2]').replace('**', '[rest]')

const pathsOf = (pages: NuxtPage[], parent: string): string[] =>
  pages.flatMap(({ path, children = [] }) => {
    const whole = posix.resolve(parent, path)
    return [whole, ...pathsOf(children, whole)]
  })
