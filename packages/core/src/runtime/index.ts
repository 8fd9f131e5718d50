// Answering a request from a policy. Other packages use only what is listed here.
export { otherRulesBaked } from './baked.js'
export { environmentChooser } from './choose.js'
export { isForFile, TEXT_HEADERS, type Visit } from './http.js'
export { readNodeRequest, sendReply } from './node-http.js'
export type { BuildRecord, Policy } from './policy.js'
export { createResponder } from './responder.js'
