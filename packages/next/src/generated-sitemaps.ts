import { execFile } from 'node:child_process'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { promisify } from 'node:util'
import { type Build, finding, reportFindings, servedEnvironments, withSitemaps } from 'robotsmith/internal'
import { readManifest } from './manifests.js'
import { fillInPending, tellRoute } from './tell-route.js'

const LIST_SECONDS = 120

export async function withGeneratedSitemaps(
  build: Build,
  { projectDir, distDir }: { projectDir: string; distDir: string },
  hasRoute: boolean,
): Promise<Build> {
  const isWanted = servedEnvironments(build).some(({ sitemaps }) => !sitemaps)
  const more = await (isWanted ? generatedSitemaps(projectDir, distDir) : Promise.resolve([])).catch((error) => {
    const reason = /^\w*Error.*/m.exec(error.stderr ?? '')?.[0] ?? 'it did not end'
    reportFindings(build, [
      finding(
        'sitemap-unlisted',
        `generateSitemaps could not be asked for its files: ${reason}`,
        "List them in the config's sitemap key.",
      ),
    ])
    return []
  })
  if (hasRoute) {
    tellRoute(build, more)
    fillInPending(distDir, more)
  }
  return withSitemaps(build, [...(build.facts.sitemaps ?? []), ...more])
}

/** Asks each compiled `generateSitemaps` for its files, in a process of its own. */
async function generatedSitemaps(projectDir: string, distDir: string): Promise<string[]> {
  const routes = Object.entries(readManifest<Record<string, string>>(distDir, 'server/app-paths-manifest.json') ?? {})
  const lister = fileURLToPath(new URL('./list-sitemaps.js', import.meta.url))
  const references: string[] = []
  for (const [route, file] of routes) {
    const folder = /^\/((?:[^[]*\/)?sitemap\/)\[__metadata_id__\]\/route$/.exec(route)?.[1]?.replace(/\([^/]*\)\//g, '')
    if (!folder) continue
    const options = { cwd: projectDir, timeout: LIST_SECONDS * 1000, maxBuffer: 1 << 26 }
    const { stdout } = await promisify(execFile)(process.execPath, [lister, join(distDir, 'server', file)], options)
    const names: string[] = JSON.parse(stdout.slice(stdout.lastIndexOf('\n')))
    for (const name of names) references.push(folder + encodeURIComponent(name))
  }
  return references
}
