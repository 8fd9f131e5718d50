import type { ConfigInput, Handler, HandlerOptions } from 'robotsmith'
import { fileHandler } from 'robotsmith/internal/runtime'
import { fromConfig, type Handover } from 'robotsmith/internal/serve'

const shared = globalThis as { robotsmithRoutesMade?: number }

/**
 * The `GET` of `app/robots.txt/route.ts`. It calls a config function for each host.
 *
 * @example
 * export const GET = createRoute(config)
 */
export function createRoute(config: ConfigInput, options: HandlerOptions = {}): Handler {
  // By this, withRobots knows the route as ours.
  shared.robotsmithRoutesMade = (shared.robotsmithRoutesMade ?? 0) + 1
  // withRobots has the compiler fill this in. `text` is there where the route is prerendered, and has no request.
  const { text, ...handover }: Handover & { text?: string } = JSON.parse(process.env.ROBOTSMITH_HANDOVER ?? '{}')
  if (text === undefined) return fileHandler(fromConfig(config, options, handover), options.trustProxy)
  return async () => new Response(text, { headers: { 'content-type': 'text/plain; charset=utf-8' } })
}
