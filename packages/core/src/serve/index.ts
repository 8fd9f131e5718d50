// Answering a request from a config. Other packages use only what is listed here.
export { announceBuild } from './from-build.js'
export type { Handover } from './from-config.js'
export { type MiddlewareOptions, requestDecider } from './middleware.js'
