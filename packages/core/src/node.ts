export type { AdapterOptions } from './build/project.js'
export { type LoadedConfig, type LoadOptions, loadConfig } from './load/load-config.js'
