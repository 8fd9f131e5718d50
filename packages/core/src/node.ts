export type { AdapterOptions } from './build/adapter.js'
export { type LoadedConfig, type LoadOptions, loadConfig } from './load/load-config.js'
