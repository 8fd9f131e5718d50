// What a build puts into a user's server. It is exported as robotsmith/internal/runtime, and is no public interface.
export { toNodeHandler } from './node-http.js'
export type { Policy } from './policy.js'
export { fromPolicy, type ResponderSource } from './responder.js'
export { fileHandler, pageMarker } from './web.js'
