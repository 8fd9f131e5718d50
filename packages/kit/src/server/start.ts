import { join } from 'node:path'
import { type Diagnostic, distinct, mistake, RobotsError } from '@robotsmith/core/diagnostics'
import { basePath, environmentOf, resolveSitemaps } from '@robotsmith/core/generate'
import type { IndexingRule } from '@robotsmith/core/protocol'
import type { Policy } from '@robotsmith/core/runtime'
import type { Handover } from '@robotsmith/core/serve'
import { deliveriesOf } from '../channels/deliveries.js'
import { missingHeaders } from '../channels/headers-file.js'
import { checkBuild } from '../checks/sources/build.js'
import { builtFiles, type PlacedFile } from '../files/built.js'
import { contentReader } from '../files/content.js'
import { fileOwner, staticCopies } from '../site/owners.js'
import { type Prepared, prepare, type ServedFrom } from '../site/prepare.js'
import { conclude, report } from '../site/report.js'
import type { Routes } from '../site/routes.js'
import type { Folder, Site } from '../site/site.js'
import { type FolderWriter, folderWriter } from '../static/folder.js'
import type { Marked } from '../static/mark.js'
import { runOnServer, type ServerFacts } from './facts.js'
import { serverModule } from './module.js'
import { perRequestProblems, policyOf, recordOf } from './record.js'

/** A build with a server, which the adapter has send the indexing rules. */
export interface ServerBuild extends FolderWriter {
  kind: 'server'
  servedFrom: ServedFrom
  /** The robots.txt of the environment that is built. */
  text: string
  /** Whether `text` is the only file that the server can be asked for. */
  isFinal: boolean
  /** The indexing rules for every host, for a server that takes them as a list. */
  rules: IndexingRule[]
  /** For a route that serves the policy. */
  policy(): Policy
  /** For a route that compiles the config itself. */
  handover: Required<Handover>
  /** For either, where a bundler takes a module from us. */
  serverModule(options: object): string
  /** For URLs that turn out to be baked only as the site is built. It must come before the policy is taken. */
  addBakedPaths(patterns: string[]): void
  /** Stops for errors, and prints warnings. */
  report(findings: Diagnostic[]): void
  /** For files that are served ahead of the server, and that we can't add to: stops unless its `_headers` has their rules. */
  checkUnreachable(path: string, reason: string): void
  /** For a framework that prerenders after its last hook: runs the checks of a site on what it has made. */
  checkPrerendered(routes: Routes, files: PlacedFile[]): void
  /** Checks the result, and logs the build's line. `folder` has the files that are served ahead of the server. */
  finish(where: string, routes?: Routes, folder?: Folder): void
}

export const WEB_SERVER_NEEDS_FILES = mistake(
  'invalid-value',
  'is for a build that makes only files, and this one has a server of its own.',
  'Remove it: this server follows domains and sends the indexing rules itself. To refuse crawlers, give enforce to createMiddleware.',
  { path: 'webServer' },
)

export async function startServerBuild(site: Site, server: ServerFacts): Promise<ServerBuild> {
  const prepared = await prepareForServer(site, server)
  if (prepared.config.webServer) report(prepared, [WEB_SERVER_NEEDS_FILES])
  const record = await recordOf(prepared, server)
  report(prepared, perRequestProblems(prepared, server, record))
  const environment = environmentOf(prepared.config, record.unlistedEnvironment)
  const writer = folderWriter(prepared, { environment, hasServer: true })
  return {
    ...writer,
    kind: 'server',
    servedFrom: server.servedFrom,
    text: prepared.file.text,
    isFinal: !record.canBePromoted && (server.servedFrom === 'file' || !prepared.config.domains),
    rules: record.indexing,
    policy: () => policyOf(prepared, record),
    handover: { facts: prepared.facts, build: record },
    serverModule: (options) => serverModule(prepared, record, options),
    addBakedPaths(patterns) {
      record.bakedPaths = record.bakedPaths.concat(patterns)
      report(prepared, perRequestProblems(prepared, server, record))
    },
    report: (findings) => report(prepared, findings),
    checkUnreachable(path, reason) {
      if (record.indexing.length === 0) return
      const base = basePath(prepared.facts.base)
      const deliveries = deliveriesOf(record.indexing, {
        files: builtFiles(path, base),
        base,
        fallback: 'our-server',
        kindByContent: contentReader(path),
      })
      report(prepared, missingHeaders(join(path, '_headers'), deliveries, reason))
    },
    checkPrerendered: (routes, files) => report(prepared, checkBuild(prepared, routes, undefined, files)),
    finish(where, routes, folder) {
      // A step of the build may have written a robots.txt.
      const { findings, summary }: Marked = folder
        ? writer.write(folder, routes)
        : { findings: [...staticCopies(site).map(fileOwner), ...(routes ? checkBuild(prepared, routes) : [])] }
      const byServer = record.indexing.length > 0 && (!folder || folder.fallback) && "the server's responses by header"
      conclude(prepared, where, findings, [byServer, summary].filter(Boolean).join(', '))
    },
  }
}

async function prepareForServer(site: Site, server: ServerFacts): Promise<Prepared> {
  const lacksAddress = ({ code }: Diagnostic): boolean => code.startsWith('sitemap-un')
  // An address that the build lacks may be one that only the running server is given.
  const withFix = (found: Diagnostic): Diagnostic =>
    server.perRequestFix && lacksAddress(found)
      ? { ...found, hint: `${found.hint} If it is set only as the server starts, ${runOnServer(server)}.` }
      : found
  const prepared = await prepare(site, server.servedFrom).catch((error: unknown) => {
    throw error instanceof RobotsError ? new RobotsError(error.diagnostics.map(withFix), error.file) : error
  })
  const { servedFrom, config, facts, file, options } = prepared
  if (servedFrom === 'file') return prepared

  // The server may be asked for any environment, and would answer 503 for one whose sitemaps it can't resolve.
  const atRisk = [...config.environments.values()]
    .filter((environment) => environment !== file.environment)
    .flatMap((environment) => resolveSitemaps(environment, facts).problems)
    .map((problem): Diagnostic => ({ ...problem, severity: 'warning' }))
  const all = distinct([...prepared.diagnostics, ...atRisk]).map(withFix)
  return { ...prepared, diagnostics: all.filter((found) => !options.isLenient || !lacksAddress(found)) }
}
