// What the adapters share. It is no public interface.
import type { DevSite } from './dev/preview.js'
import type { DevServer } from './dev/server.js'
import type { NodeMiddleware } from './server/node-middleware.js'

export { type OwnHeader, replacedHeader, robotsTagsIn } from './channels/own-headers.js'
export { type Refusal, undeliveredRule } from './channels/planner.js'
export { vercelHeaders } from './channels/vercel.js'
export { encodeTemplate, fillTemplate } from './checks/templates.js'
export { builtFiles, filesIn, listablePathsIn, type PlacedFile, rootAbove, urlsOf } from './files/built.js'
export {
  displayPath,
  entriesMatching,
  findUp,
  isFile,
  isWritable,
  modulesAbove,
  withRouteGroups,
} from './files/paths.js'
export { dependenciesIn } from './files/settings.js'
export { replaceFile } from './files/write.js'
export type { DotenvSource } from './load/dotenv-files.js'
export { configFolder } from './load/find-config.js'
export { importModule } from './load/import-module.js'
export type { ServerFacts } from './server/facts.js'
export { leastServedFrom, refusePerRequest, type ServerAdapterOptions, serverNeeds } from './server/needs.js'
export { type ServerBuild, startServerBuild } from './server/start.js'
export { RUN_BEFORE_BUILD } from './site/command-hints.js'
export { refuseUnknownOptions } from './site/options.js'
export { ROUTE_NAME, secondOwner } from './site/owners.js'
export type { ServedFrom } from './site/prepare.js'
export { type Routes, routesOfFiles } from './site/routes.js'
export type { Folder } from './site/site.js'
export { type AdapterOptions, type Logger, type Owner, prefixed, type Site } from './site/site.js'
export { atExit } from './static/at-exit.js'
export { type StaticBuild, startStaticBuild } from './static/start.js'
export type { DevServer }

/** Loaded only when it is used, so that a build doesn't wait for it. */
export const createDevServer = async (site: DevSite): Promise<DevServer> =>
  (await import('./dev/server.js')).createDevServer(site)
export const serveBuiltSite = async (site: DevSite, folder: string): Promise<NodeMiddleware> =>
  (await import('./dev/built-site.js')).serveBuiltSite(site, folder)
export { installedVersion, refuseOldVersion, unreadableTool } from './site/versions.js'
