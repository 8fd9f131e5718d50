// What the adapters share. It is exported as robotsmith/internal, and is no public interface.
import type { DevSite } from './dev/preview.js'
import type { DevServer } from './dev/server.js'

export { remembering } from './collections.js'
export { atExit } from './deliver/at-exit.js'
export { encodeTemplate } from './deliver/checks/templates.js'
export { type OwnHeader, replacedHeader, robotsTagsIn } from './deliver/indexing/own-headers.js'
export { type Refusal, undeliveredRule } from './deliver/indexing/planner.js'
export { vercelHeaders } from './deliver/indexing/vercel.js'
export { refuseUnknownOptions } from './deliver/options.js'
export { ROUTE_NAME, secondOwner } from './deliver/owners.js'
export type { Answer } from './deliver/prepare.js'
export { refusePerRequest, type ServerAdapterOptions, serverNeeds } from './deliver/server/needs.js'
export { type Server, type ServerBuild, startServerBuild } from './deliver/server/start.js'
export { type AdapterOptions, type Logger, type Owner, prefixed, type Routes, type Site } from './deliver/site.js'
export { builtFiles, listablePathsIn, rootAbove, routesOfFiles } from './deliver/static/files.js'
export type { Folder } from './deliver/static/folder.js'
export { type StaticBuild, startStaticBuild } from './deliver/static/start.js'
export { replaceFile } from './deliver/write-file.js'
export { type Diagnostic, finding, mistake } from './diagnostics/diagnostic.js'
export { RobotsError } from './diagnostics/error.js'
export { quote } from './diagnostics/text.js'
export { assetsIn, NEXT_IMAGE, NEXT_STATIC } from './lint/assets.js'
export type { Assets } from './lint/rule.js'
export { displayPath, entriesMatching, findUp, isFile, withRouteGroups } from './load/files.js'
export { configFolder } from './load/find-config.js'
export { importModule } from './load/import-module.js'
export { dependenciesIn } from './load/json.js'
export {
  groupByKind,
  headerValue,
  type IndexingRule,
  isForHost,
  readInstructions,
  satisfies,
} from './protocol/indexing.js'
export { indexPatterns } from './protocol/pattern-index.js'
export { covers, shareUrls } from './protocol/pattern-relations.js'
export { otherRulesBaked } from './runtime/baked.js'
export type { Policy } from './runtime/policy.js'
export { announceBuild } from './serve/from-build.js'
export type { DevServer }

/** Loaded only when it is used, so that a build doesn't wait for it. */
export const createDevServer = async (site: DevSite): Promise<DevServer> =>
  (await import('./dev/server.js')).createDevServer(site)
