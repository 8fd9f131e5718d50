import { join } from 'node:path'
import type { NextConfig } from 'next'
import {
  announce,
  type Build,
  type Diagnostic,
  displayPath,
  prepareBuild,
  routeOwner,
  writeAtomically,
} from 'robotsmith/internal'
import { finishExport } from './export.js'
import { ownersIn } from './owners.js'
import { projectOf, type RootedOptions } from './project.js'
import { type Header, outsideBase, type Redirect, rewritesOf, withRewrites } from './routes.js'
import { writeStamp } from './stamp.js'

const STATIC_FILE = 'static/robotsmith/robots.txt'

/** Files under `/_next/static` are otherwise immutable for a year. */
const REVALIDATE: Header = {
  source: '/robots.txt',
  headers: [{ key: 'Cache-Control', value: 'public, max-age=0, must-revalidate' }],
}

export function forBuild(config: NextConfig, options: RootedOptions): NextConfig {
  let preparing: Promise<Build> | undefined
  const prepare = (): Promise<Build> => {
    preparing ??= rewriteOwners(config).then((owners) =>
      prepareBuild(projectOf(config, options), { owners: [...ownersIn(options.root), ...owners] }),
    )
    return preparing
  }

  const compiler: NextConfig['compiler'] = {
    ...config.compiler,
    async runAfterProductionCompile(metadata) {
      await config.compiler?.runAfterProductionCompile?.(metadata)
      const build = await prepare()
      if (config.output === 'export') return finishExport(build, config, metadata.projectDir)
      const file = join(metadata.distDir, STATIC_FILE)
      writeAtomically(file, build.file.text)
      writeStamp(build, metadata.distDir)
      announce(build, displayPath(file))
    },
  }
  // An export has no routes, and Next warns of any.
  if (config.output === 'export') return { ...config, compiler }

  return {
    ...config,
    compiler,
    async rewrites() {
      // Next asks for its routes before it clears the last build.
      await prepare()
      return withRewrites(config, [{ source: '/robots.txt', destination: `/_next/${STATIC_FILE}` }])
    },
    redirects: async () => [...fromRoot(config), ...((await config.redirects?.()) ?? [])],
    headers: async () => [REVALIDATE, ...((await config.headers?.()) ?? [])],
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
