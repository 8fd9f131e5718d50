// What a server build and an export share.

import { realpathSync } from 'node:fs'
import { type Diagnostic, errorOf, finding } from '@robotsmith/core/diagnostics'
import type { Site } from '@robotsmith/kit'
import type { NextConfig } from 'next'
import { withHandover } from './handover.js'
import { findOwners, type OurRoute } from './owners.js'
import { type Project, routerFolder, siteFacts } from './site.js'
import { sitemapsIn } from './sitemaps.js'

/** `findings` fills up when the kit asks for the sitemaps. */
export async function siteToBuild(project: Project): Promise<{ site: Site; route?: OurRoute; findings: Diagnostic[] }> {
  const { route, others } = await findOwners(project)
  const findings: Diagnostic[] = []
  const onFailure = (error: unknown): void => {
    const message = `generateSitemaps could not be asked for its files: ${String(error).split('\n')[0]}`
    findings.push(finding('sitemap-unlisted', message, "List them in the config's sitemap key."))
  }
  const sitemaps = (): Promise<string[]> => sitemapsIn(routerFolder(project.root, 'app'), onFailure)
  return { site: { ...siteFacts(project), owners: () => others, sitemaps }, route, findings }
}

/** The config of a build, with `finish` in Next's last hook. */
export function withFinish(project: Project, finish: () => Promise<void>): NextConfig {
  const { config, root } = project
  const extended = withHandover(project)
  const compiler: NextConfig['compiler'] = {
    ...extended.compiler,
    async runAfterProductionCompile(metadata) {
      if (realpathSync.native(metadata.projectDir) !== realpathSync.native(root)) {
        const message = `Next builds ${metadata.projectDir}, but robotsmith took ${root} for the site's folder.`
        throw errorOf('output-failed', message, "Call withRobots in that folder's next.config.")
      }
      await config.compiler?.runAfterProductionCompile?.(metadata)
      await finish()
    },
  }
  return { ...extended, compiler }
}
