// Turning a config into robots.txt. Other packages use only what is listed here.
export { explainAgent } from './explain.js'
export { type EnvironmentFile, makeFile } from './file.js'
export {
  checkedFile,
  environmentOf,
  type FullOptions,
  type Generated,
  type GenerateResult,
  generate,
  generateInFull,
  siteFacts,
} from './generate.js'
export { directivesFor, heededBy, indexingFinder, keepsOutOfSearch } from './indexing.js'
export { checkServable } from './serving-checks.js'
export { shutOutErrors, withShutOut } from './shut-out.js'
export { basePath, locatesPages, originOf, resolveSitemaps, type SiteFacts } from './sitemaps.js'
