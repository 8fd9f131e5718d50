export { createNodeMiddleware, type NodeMiddleware } from './deliver/server/node-middleware.js'
export type { AdapterOptions } from './deliver/site.js'
export { type LoadedConfig, type LoadOptions, loadConfig } from './load/load-config.js'
