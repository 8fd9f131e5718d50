// What the adapters share. It is exported as robotsmith/internal, and is no public interface.
import type { Site } from './deliver/site.js'
import type { DevServer } from './dev/server.js'

export { atExit } from './deliver/at-exit.js'
export { encodeTemplate } from './deliver/checks/templates.js'
export { laterWinsChannel, type Overlap } from './deliver/indexing/later-wins.js'
export { robotsTagsIn } from './deliver/indexing/own-headers.js'
export { type Channel, deliver, type Refusal } from './deliver/indexing/planner.js'
export { vercelHeaders } from './deliver/indexing/vercel-json.js'
export { refuseUnknownOptions } from './deliver/options.js'
export { ROUTE_NAME, secondOwner } from './deliver/owners.js'
export type { Answer } from './deliver/prepare.js'
export { serverNeeds } from './deliver/server/needs.js'
export { type Server, type ServerBuild, startServerBuild } from './deliver/server/start.js'
export { type AdapterOptions, type Logger, type Owner, prefixed, type Routes, type Site } from './deliver/site.js'
export { builtFiles, listablePathsIn, rootAbove, routesOfFiles } from './deliver/static/files.js'
export type { Folder } from './deliver/static/folder.js'
export { type StaticBuild, startStaticBuild } from './deliver/static/start.js'
export { replaceFile } from './deliver/write-file.js'
export { type Diagnostic, finding, mistake } from './diagnostics/diagnostic.js'
export { RobotsError } from './diagnostics/error.js'
export { assetsIn, NEXT_IMAGE, NEXT_STATIC } from './lint/assets.js'
export type { Assets } from './lint/rule.js'
export { displayPath, entriesMatching, findUp, isFile, withRouteGroups } from './load/files.js'
export { configFolder } from './load/find-config.js'
export { importModule } from './load/import-module.js'
export { dependenciesIn } from './load/json.js'
export type { IndexingRule } from './protocol/indexing.js'
export { refusalToStart } from './runtime/baked.js'
export { announceBuild } from './serve/from-build.js'
export type { DevServer }

/** Loaded only when it is used, so that a build doesn't wait for it. */
export const createDevServer = async (site: Site): Promise<DevServer> =>
  (await import('./dev/server.js')).createDevServer(site)
