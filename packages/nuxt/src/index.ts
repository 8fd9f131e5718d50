import { fileURLToPath } from 'node:url'
import type { Nuxt, NuxtModule } from '@nuxt/schema'
import { errorOf, type RobotsError } from '@robotsmith/core/diagnostics'
import {
  createDevServer,
  leastServedFrom,
  listablePathsIn,
  RUN_BEFORE_BUILD,
  refuseOldVersion,
  refusePerRequest,
  refuseUnknownOptions,
  type ServerAdapterOptions,
  serverNeeds,
  startServerBuild,
  startStaticBuild,
} from '@robotsmith/kit'
import type { EventHandler, Nitro } from './nitro.js'
import { finishServer, generatedFolder, servesFiles } from './output.js'
import { type Project, siteOf } from './site.js'

export type ModuleOptions = ServerAdapterOptions

/** The hooks that Nuxt's server package adds to those of its schema. */
type ServerHook = (name: 'nitro:init' | 'nitro:build:public-assets', run: (nitro: Nitro) => unknown) => void

/** With forward slashes, as Nitro has its paths on Windows too. */
const pathOf = (name: string): string => fileURLToPath(new URL(name, import.meta.url)).replaceAll('\\', '/')

/**
 * Serves robots.txt and the indexing rules from Nuxt's server, or writes them into a generated site.
 *
 * @example
 * export default defineNuxtConfig({ modules: ['robotsmith/nuxt'] })
 */
const robots: NuxtModule<ModuleOptions> = (inlineOptions: ModuleOptions, nuxt: Nuxt) => {
  const options = { ...(nuxt.options as { robotsmith?: ModuleOptions }).robotsmith, ...inlineOptions }
  refuseUnknownOptions(options, 'perRequest', 'trustProxy')
  // "nuxt prepare" and "nuxt typecheck" deploy nothing, and so need no environment.
  if (nuxt.options._prepare) return
  refuseOldVersion('nuxt', nuxt._version)
  const hook = nuxt.hook as ServerHook
  let hasNitro2 = false
  hook('nitro:init', (nitro) => {
    hasNitro2 = (nitro.meta?.majorVersion ?? 2) === 2
    if (!hasNitro2) throw otherServer()
    const project: Project = { options, nuxt, nitro }
    if (nuxt.options.dev) return addPreview(project)
    // A link to the file would have it prerendered as a page.
    nitro.options.prerender.ignore.push('/robots.txt')
    return nuxt.hook('build:before', () => (nitro.options.static ? addToStatic(project) : addToServer(project, hook)))
  })
  // Another server builder never starts Nitro.
  nuxt.hook('ready', () => {
    if (!hasNitro2) throw otherServer()
  })
}
robots.getMeta = async () => ({ name: 'robotsmith', configKey: 'robotsmith' })

export default robots

function otherServer(): RobotsError {
  const message = "robotsmith/nuxt needs Nuxt's default server builder, Nitro 2, and this site has Nitro 3 or another."
  const fix = `Remove it from modules, and ${RUN_BEFORE_BUILD}`
  return errorOf('wrong-adapter', message, fix)
}

async function addToStatic(project: Project): Promise<void> {
  const { options, nuxt } = project
  refusePerRequest(options, 'Run "nuxt build" in place of "nuxt generate".')
  const build = await startStaticBuild(siteOf(project))
  nuxt.hook('build:done', () => void build.finish(generatedFolder(project)))
}

async function addToServer(project: Project, hook: ServerHook): Promise<void> {
  const { options, nuxt, nitro } = project
  const site = siteOf(project)
  const { servedFrom } = await serverNeeds(site, options)
  const build = await startServerBuild(site, {
    servedFrom: servedFrom === 'file' ? 'policy' : servedFrom,
    perRequestFix: 'set robotsmith: { perRequest: true } in nuxt.config',
  })
  const finish = (): void => finishServer(build, project)
  // Pages must get their tags before a server records their sizes.
  if (nitro.options.serveStatic && !servesFiles(project)) hook('nitro:build:public-assets', finish)
  // Added this late, it runs after Nitro's build and the other modules' hooks.
  else nuxt.hook('build:done', finish)

  nitro.options.plugins.push(pathOf('nuxt-server-plugin.js'))
  nitro.options.virtual['#robotsmith'] = () => build.serverModule({ trustProxy: options.trustProxy })
  // Bundled, the server needs none of our package's other files or dependencies.
  nitro.options.externals.inline = [...(nitro.options.externals.inline ?? []), pathOf('.')]
  if (servesFiles(project)) return
  hook('nitro:build:public-assets', () =>
    build.addBakedPaths(listablePathsIn(nitro.options.output.publicDir, site.base)),
  )
}

async function addPreview(project: Project): Promise<void> {
  const dev = await createDevServer({
    ...siteOf(project),
    server: (loaded) => leastServedFrom(loaded, project.options.perRequest || undefined, true),
  })
  const handler: EventHandler = ({ node: { req, res } }) =>
    new Promise((done, fail) => {
      res.once('close', done)
      dev.middleware(req, res, (error) => (error ? fail(error) : done()))
    })
  // h3 warns of a handler without this mark.
  project.nitro.options.devHandlers.unshift({ handler: Object.assign(handler, { __is_handler__: true }) })
  // Nitro has looked for routes again by then.
  project.nitro.hooks.hook('dev:start', dev.invalidate)
  project.nuxt.hook('listen', async (_server, { url }: { url: string }) => {
    await dev.start()
    console.info(dev.banner(url))
  })
}
