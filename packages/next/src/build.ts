import { join } from 'node:path'
import type { NextConfig } from 'next'
import {
  announce,
  type Build,
  type Diagnostic,
  displayPath,
  prepareBuild,
  reportFindings,
  routeOwner,
  writeAtomically,
} from 'robotsmith/internal'
import { afterBuild } from './after-build.js'
import { checkServerBuild } from './checks.js'
import { finishExport } from './export.js'
import { withGeneratedSitemaps } from './generated-sitemaps.js'
import { noindexHeaders, noindexProblems } from './noindex.js'
import { ownersIn, ownRoute } from './owners.js'
import { projectOf, type RootedOptions } from './project.js'
import { type Header, outsideBase, type Redirect, rewritesOf, withRewrites } from './routes.js'
import { sitemapsIn } from './sitemaps.js'
import { writeStamp } from './stamp.js'
import { PENDING, tellRoute } from './tell-route.js'

const STATIC_FILE = 'static/robotsmith/robots.txt'

/** Files under `/_next/static` are otherwise immutable for a year. */
const REVALIDATE: Header = {
  source: '/robots.txt',
  headers: [{ key: 'Cache-Control', value: 'public, max-age=0, must-revalidate' }],
}

export function forBuild(config: NextConfig, options: RootedOptions): NextConfig {
  const isExport = config.output === 'export'
  const route = ownRoute(options.root)
  const isPerRequest = route === 'dynamic' && !isExport

  const sitemaps = sitemapsIn(options.root)

  const start = async (): Promise<Build> => {
    const owners = [...ownersIn(options.root), ...(await rewriteOwners(config))]
    const build = await prepareBuild(
      { ...projectOf(config, options), sitemaps: sitemaps.known },
      { owners, isPerRequest },
    )
    if (!isExport) reportFindings(build, noindexProblems(build, config))
    if (route) tellRoute(build, sitemaps.hasMore ? [PENDING] : [])
    return build
  }
  let started: Promise<Build> | undefined
  const prepare = (): Promise<Build> => {
    started ??= start()
    return started
  }

  const compiler: NextConfig['compiler'] = {
    ...config.compiler,
    async runAfterProductionCompile(metadata) {
      await config.compiler?.runAfterProductionCompile?.(metadata)
      const build = sitemaps.hasMore
        ? await withGeneratedSitemaps(await prepare(), metadata, Boolean(route))
        : await prepare()
      if (isExport) return finishExport(build, config, metadata.projectDir, Boolean(route))
      const file = join(metadata.distDir, STATIC_FILE)
      if (!route) writeAtomically(file, build.file.text)
      if (!isPerRequest) writeStamp(build, metadata.distDir)
      announce(build, route ? 'app/robots.txt/route' : displayPath(file))
      afterBuild(() => reportFindings(build, checkServerBuild(build, config, metadata)))
    },
  }
  // An export has no routes, and Next warns of any.
  if (isExport) return { ...config, compiler }

  return {
    ...config,
    compiler,
    rewrites: () =>
      withRewrites(config, route ? [] : [{ source: '/robots.txt', destination: `/_next/${STATIC_FILE}` }]),
    redirects: async () => [...fromRoot(config), ...((await config.redirects?.()) ?? [])],
    // Next asks for these before it compiles, and before it clears the last build.
    async headers() {
      const ours = noindexHeaders(await prepare(), config)
      // Of two rules for one header, the later wins.
      return [...(route ? [] : [REVALIDATE]), ...((await config.headers?.()) ?? []), ...ours]
    },
  }
}

/** Next refuses a rewrite from outside the base path. Crawlers follow a redirect. */
function fromRoot(config: NextConfig): Redirect[] {
  const destination = `${config.basePath}/robots.txt`
  return outsideBase(config, '/robots.txt').map((route) => ({ ...route, destination, permanent: false }))
}

async function rewriteOwners(config: NextConfig): Promise<Diagnostic[]> {
  const rewrites = Object.values(await rewritesOf(config)).flat()
  const isOwner = rewrites.some(({ source }) => source === '/robots.txt')
  return isOwner ? [routeOwner("A rewrite in Next's config")] : []
}
