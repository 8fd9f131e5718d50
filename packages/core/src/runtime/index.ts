// What a build puts into a user's server. It is exported as robotsmith/internal/runtime, and is no public interface.
export { headerValue, type IndexingRule, joinedTags } from '../protocol/indexing.js'
export { isForFile } from './http.js'
export { readNodeRequest, sendReply, toNodeHandler } from './node-http.js'
export type { Policy } from './policy.js'
export { fromPolicy, type ResponderSource, replyForFile } from './responder.js'
export { fileHandler, pageMarker } from './web.js'
