export type { AdapterOptions } from './deliver/site.js'
export { type LoadedConfig, type LoadOptions, loadConfig } from './load/load-config.js'
export { createNodeMiddleware, type NodeMiddleware } from './node-server/middleware.js'
