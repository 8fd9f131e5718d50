// The Vite plugin tells a built server its environment through a global. That reaches the middleware whether robotsmith
// is bundled or left external, and also in a custom server that only imports the build.
import type { ConfigInput } from '../config/types.js'
import type { BuildRecord, Policy } from '../runtime/policy.js'
import type { ResponderSource } from '../runtime/responder.js'
import { fromConfig, type HandlerOptions } from './from-config.js'

const KEY = 'robotsmith.build'
const SYMBOL = Symbol.for(KEY)

const announced = (): BuildRecord | undefined => (globalThis as Record<symbol, BuildRecord>)[SYMBOL]

/** The statement for each file of a server's bundle. It leaves out the indexing rules, which may be many. */
export const announceBuild = (build: BuildRecord): string =>
  `globalThis[Symbol.for(${JSON.stringify(KEY)})] = ${JSON.stringify({ ...build, indexing: [] })};`

/** `fromConfig`, with what the build knew. */
export function fromConfigAndBuild(
  config: ConfigInput,
  options: HandlerOptions,
  adapt?: (policy: Policy) => Policy,
): ResponderSource {
  let build = announced()
  let source = fromConfig(config, options, { build }, adapt)
  return (host) => {
    // A custom server may import the build after it has made the middleware.
    if (!build && announced()) {
      build = announced()
      source = fromConfig(config, options, { build }, adapt)
    }
    return source(host)
  }
}
