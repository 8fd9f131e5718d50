import { readFileSync, rmSync } from 'node:fs'
import { join, relative, resolve } from 'node:path'
import type { NextConfig } from 'next'
import {
  atExit,
  type Diagnostic,
  finding,
  isFile,
  replaceFile,
  type ServerBuild,
  type StaticBuild,
  startServerBuild,
  startStaticBuild,
} from 'robotsmith/internal'
import { API_PATH, addRoute, removeAddedRoutes, routerFor, withJavaScriptRoutes } from './added-route.js'
import { type Header, headersFor } from './header-rules.js'
import { findOwners, nextSitemapConfigs, routeFiles } from './owners.js'
import { readBack } from './read-back.js'
import { outsideBase, withRewrites } from './rewrites.js'
import { type Project, routerFolder, siteFacts } from './site.js'
import { sitemapsIn } from './sitemaps.js'

interface Started {
  build: ServerBuild | StaticBuild
  where: string
  headers: Header[]
}

const inDistDir = ({ config, root }: Project, name: string): string => resolve(root, config.distDir ?? '.next', name)
export const policyFile = (project: Project): string => inDistDir(project, 'robotsmith-policy.json')
/** In the one folder that Next doesn't clear. */
const handoverFile = (project: Project): string => inDistDir(project, 'cache/robotsmith-handover.json')

/** What the compiler needs. It may run in a worker, which evaluates the config again. */
export function forBuildWorker(project: Project): NextConfig {
  const { config, root } = project
  const file = handoverFile(project)
  const extended = { ...config, ...withJavaScriptRoutes(config) }
  if (routeFiles(root).length === 0) return extended
  const defineServer = {
    ...config.compiler?.defineServer,
    // The compiler asks only after the build has started.
    get 'process.env.ROBOTSMITH_HANDOVER'(): string {
      return isFile(file) ? readFileSync(file, 'utf8') : '{ "isLost": true }'
    },
  }
  return { ...extended, compiler: { ...config.compiler, defineServer } }
}

export function forBuild(project: Project): NextConfig {
  const { config } = project
  const extended = forBuildWorker(project)
  let starting: Promise<Started> | undefined
  const started = (): Promise<Started> => {
    starting ??= start(project)
    return starting
  }
  const compiler: NextConfig['compiler'] = {
    ...extended.compiler,
    async runAfterProductionCompile(metadata) {
      await config.compiler?.runAfterProductionCompile?.(metadata)
      finishAtExit(project, await started(), metadata.distDir)
    },
  }

  // Next calls these hooks before it looks for routes or clears the last build. It warns of headers() in an export.
  if (config.output === 'export')
    return { ...extended, compiler, generateBuildId: () => started().then(() => config.generateBuildId?.() ?? null) }
  // Next refuses a rewrite from outside the base path. Crawlers follow a redirect.
  const destination = `${config.basePath}/robots.txt`
  const fromRoot = outsideBase(config, '/robots.txt').map((route) => ({ ...route, destination, permanent: false }))
  return {
    ...extended,
    compiler,
    headers: async () => (await started()).headers,
    redirects: async () => [...fromRoot, ...((await config.redirects?.()) ?? [])],
    async rewrites() {
      await started()
      return withRewrites(
        config,
        routerFor(project) === 'pages' ? [{ source: '/robots.txt', destination: API_PATH }] : [],
      )
    },
  }
}

const hasBuildAdapter = (config: NextConfig): boolean =>
  Boolean({ adapterPath: process.env.NEXT_ADAPTER_PATH, ...config.experimental, ...config }.adapterPath)

async function start(project: Project): Promise<Started> {
  const { config, root } = project
  const isExport = config.output === 'export'
  removeAddedRoutes(root)
  const { own, others } = await findOwners(project)
  const findings: Diagnostic[] = []
  const onFailure = (error: unknown): void => {
    const message = `generateSitemaps could not be asked for its files: ${String(error).split('\n')[0]}`
    findings.push(finding('sitemap-unlisted', message, "List them in the config's sitemap key."))
  }

  const site = {
    ...siteFacts(project),
    owners: () => others,
    sitemaps: () => sitemapsIn(routerFolder(root, 'app'), onFailure),
  }
  const build = isExport
    ? await startStaticBuild(site)
    : await startServerBuild(site, {
        answer: own?.isPrerendered ? 'file' : own ? 'config' : 'policy',
        bakedPaths: ['/'],
        readsDotenv: true,
        perRequestFix: 'export createRoute(config) from "robotsmith/next/route" as the GET of app/robots.txt/route.ts',
      })
  build.report(findings)
  const headers = 'answer' in build ? await deliverRules(project, build) : []
  if (!('answer' in build) && hasBuildAdapter(config)) build.refuseRules(COLLECTED_EXPORT)

  if (own) {
    const text = isExport || own.isPrerendered ? build.text : undefined
    replaceFile(handoverFile(project), JSON.stringify({ ...('answer' in build && build.handover), text }))
    atExit(handoverFile(project), () => rmSync(handoverFile(project), { force: true }))
  }
  if (own ? routerFor(project) === 'pages' : !isExport || hasBuildAdapter(config)) addRoute(project, build, own?.file)
  const where = own
    ? relative(root, own.file)
    : !('answer' in build) || build.isFinal
      ? 'a prerendered route'
      : 'a route that answers per request'
  return { build, where, headers }
}

async function deliverRules(project: Project, build: ServerBuild): Promise<Header[]> {
  const { headers, problems } = headersFor(project, (await project.config.headers?.()) ?? [], build.rules)
  build.report(problems)
  const { NEXT_PRIVATE_STANDALONE, NETLIFY, FIREBASE_CONFIG } = process.env
  // Netlify and OpenNext ask for standalone output this way. So does Firebase, whose server keeps public/.
  if (NETLIFY || (NEXT_PRIVATE_STANDALONE && !FIREBASE_CONFIG))
    build.checkUnreachable(
      join(project.root, 'public'),
      "this platform serves public/ from its CDN, where Next's header rules don't reach",
    )
  return headers
}

const COLLECTED_EXPORT = {
  reason: "this platform's build adapter collects the export before robotsmith can mark its pages",
  fix: "Set robots in the pages' metadata",
}

/** Next has no hook after it exports or writes its manifests. */
function finishAtExit(project: Project, { build, where }: Started, distDir: string): void {
  const { config, root } = project
  if ('answer' in build) replaceFile(policyFile(project), JSON.stringify(build.policy()))
  atExit(`${root} finish`, (hasFailed) => {
    if (hasFailed) return
    if ('answer' in build) {
      const { routes, findings } = readBack(project, distDir)
      build.report(findings)
      return build.finish(where, routes)
    }
    const path = resolve(root, config.distDir && config.distDir !== '.next' ? config.distDir : 'out')
    build.finish({ path }, { pages: new Set(), serves: () => nextSitemapConfigs(root).length > 0 })
  })
}
