export { type LoadedConfig, type LoadOptions, loadConfig } from './load-config.js'
export type { AdapterOptions } from './project.js'
