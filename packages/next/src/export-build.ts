import { existsSync } from 'node:fs'
import { resolve } from 'node:path'
import { remembering } from '@robotsmith/core/collections'
import { atExit, type StaticBuild, startStaticBuild } from '@robotsmith/kit'
import type { NextConfig } from 'next'
import { siteToBuild, withFinish } from './build.js'
import { handOver } from './handover.js'
import { nextSitemapConfigs } from './owners.js'
import { addRoute } from './route-file.js'
import { type Project, routerFolder } from './site.js'

export function forExport(project: Project): NextConfig {
  const { config, root } = project
  const started = remembering(start)
  const path = resolve(root, config.distDir && config.distDir !== '.next' ? config.distDir : 'out')
  const routes = { pages: new Set<string>(), serves: (): boolean => nextSitemapConfigs(root).length > 0 }
  // Next calls both before it looks for routes or clears the last build. It warns of redirects() in an export, but with
  // a deployment ID some versions don't ask for a build ID.
  const startHook: NextConfig =
    config.deploymentId || process.env.NEXT_DEPLOYMENT_ID
      ? { redirects: () => started(project).then(() => config.redirects?.() ?? []) }
      : { generateBuildId: () => started(project).then(() => config.generateBuildId?.() ?? null) }
  return {
    ...withFinish(project, async () => {
      const build = await started(project)
      // Next has no hook after it has written the pages.
      atExit(`${path} export`, (hasFailed) => hasFailed || build.finish({ path }, routes))
    }),
    ...startHook,
  }
}

async function start(project: Project): Promise<StaticBuild> {
  const { config, root } = project
  const { site, findings } = await siteToBuild(project)
  const build = await startStaticBuild(site)
  build.report(findings)
  const { adapterPath } = { adapterPath: process.env.NEXT_ADAPTER_PATH, ...config.experimental, ...config }
  if (adapterPath) {
    const reason = "this platform's build adapter collects the export before robotsmith can mark its pages"
    build.refuseRules({ reason, fix: "Set robots in the pages' metadata" })
  }
  handOver(project, { text: build.text })
  // An export has no API routes. A project with only pages/ gets its file with its tags, and needs no app folder.
  if (adapterPath || existsSync(routerFolder(root, 'app'))) addRoute(project)
  return build
}
