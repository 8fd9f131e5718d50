import { readFileSync, rmSync } from 'node:fs'
import { join, relative, resolve } from 'node:path'
import type { NextConfig } from 'next'
import {
  atExit,
  type Build,
  type Diagnostic,
  finding,
  isFile,
  replaceFile,
  type Server,
  startBuild,
} from 'robotsmith/internal'
import { API_PATH, addRoute, removeAddedRoutes, routerFor, withJavaScriptRoutes } from './added-route.js'
import { type Header, headerRulesChannel } from './header-rules.js'
import { findOwners, nextSitemapConfigs, routeFiles } from './owners.js'
import { readBack } from './read-back.js'
import { outsideBase, withRewrites } from './rewrites.js'
import { type Project, routerFolder, siteFacts } from './site.js'
import { sitemapsIn } from './sitemaps.js'

interface Started {
  build: Build
  where: string
  headers: Header[]
  findings: Diagnostic[]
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
  const headers = isExport ? [] : [...((await config.headers?.()) ?? [])]
  const findings: Diagnostic[] = []
  const onFailure = (error: unknown): void => {
    const message = `generateSitemaps could not be asked for its files: ${String(error).split('\n')[0]}`
    findings.push(finding('sitemap-unlisted', message, "List them in the config's sitemap key."))
  }

  const build = await startBuild({
    site: {
      ...siteFacts(project),
      owners: () => others,
      sitemaps: () => sitemapsIn(routerFolder(root, 'app'), onFailure),
    },
    serves: isExport || own?.isPrerendered ? 'file' : own ? 'config' : 'route',
    server: isExport ? (hasBuildAdapter(config) ? COLLECTED_EXPORT : undefined) : serverOf(project, headers),
  })

  if (own) {
    const text = isExport || own.isPrerendered ? build.text : undefined
    replaceFile(handoverFile(project), JSON.stringify({ ...build.handover, text }))
    atExit(handoverFile(project), () => rmSync(handoverFile(project), { force: true }))
  }
  if (own ? routerFor(project) === 'pages' : !isExport || hasBuildAdapter(config)) addRoute(project, build, own?.file)
  const where = own
    ? relative(root, own.file)
    : build.isFinal
      ? 'a prerendered route'
      : 'a route that answers per request'
  return { build, where, headers, findings }
}

function serverOf(project: Project, headers: Header[]): Server {
  const { NEXT_PRIVATE_STANDALONE, NETLIFY, FIREBASE_CONFIG } = process.env
  // Netlify and OpenNext ask for standalone output this way. So does Firebase, whose server keeps public/.
  const hasCdn = NETLIFY || (NEXT_PRIVATE_STANDALONE && !FIREBASE_CONFIG)
  return {
    channel: headerRulesChannel(project, [...headers], headers),
    bakedPaths: ['/'],
    cdnFolder: hasCdn ? join(project.root, 'public') : undefined,
    readsDotenv: true,
    perRequestFix: 'export createRoute(config) from "robotsmith/next/route" as the GET of app/robots.txt/route.ts',
  }
}

const COLLECTED_EXPORT: Server = {
  channel: {
    targets: ['server'],
    varies: 'by-domain',
    refuses: () => ({
      reason: "this platform's build adapter collects the export before robotsmith can mark its pages",
      fix: "Set robots in the pages' metadata",
    }),
  },
  bakedPaths: [],
  perRequestFix: '',
}

/** Next has no hook after it exports or writes its manifests. */
function finishAtExit(project: Project, { build, where, findings }: Started, distDir: string): void {
  const { config, root } = project
  if (config.output !== 'export') replaceFile(policyFile(project), JSON.stringify(build.policy()))
  atExit(`${root} finish`, (hasFailed) => {
    if (hasFailed) return
    if (config.output !== 'export') {
      const output = readBack(project, distDir)
      build.finish({ ...output, where, findings: [...findings, ...(output.findings ?? [])] })
      return
    }
    const folder = resolve(root, config.distDir && config.distDir !== '.next' ? config.distDir : 'out')
    const routes = { pages: new Set<string>(), serves: () => nextSitemapConfigs(root).length > 0 }
    build.finish({ kind: 'folder', folder, otherUrls: 'missing', history: 'emptied', routes, findings })
  })
}
