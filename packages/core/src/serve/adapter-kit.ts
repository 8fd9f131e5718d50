// What the adapters' servers share. It is exported as robotsmith/internal/request, and is no public interface.
export { handlerAfterBuild } from './handler.js'
export { fixedNoindex, liveNoindex, type NoindexTest } from './noindex.js'
export type { Handover } from './resolver.js'
