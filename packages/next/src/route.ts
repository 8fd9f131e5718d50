import type { IncomingMessage, ServerResponse } from 'node:http'
import type { ConfigInput, Handler, HandlerOptions } from '@robotsmith/core'
import {
  fileHandler,
  fromConfig,
  fromPolicy,
  type ResponderSource,
  readNodeRequest,
  replyForFile,
  sendReply,
} from '@robotsmith/core/internal-runtime'
import type { RouteHandover } from './handover.js'
import { envBeforeDotenv } from './start-env.js'

const NOT_TOLD =
  "The route for robots.txt wasn't told what to serve. Wrap Next's config in withRobots from robotsmith/next, and see that nothing replaces the compiler.defineServer that it adds. Or delete the route."

const shared = globalThis as { robotsmithRoutesMade?: number }

/** The compiler fills in the variable, and so bundles the file. */
async function handoverOfBuild(): Promise<RouteHandover> {
  return process.env.ROBOTSMITH_HANDOVER ? (await import(process.env.ROBOTSMITH_HANDOVER)).default : {}
}

let source: ResponderSource | undefined

async function sourceOfBuild(): Promise<ResponderSource> {
  const { policy } = await handoverOfBuild()
  if (!policy) throw new Error(NOT_TOLD)
  source ??= fromPolicy(policy, { envBeforeDotenv: envBeforeDotenv() })
  return source
}

/** The App Router's route: `export { GET, generateStaticParams } from 'robotsmith/next/route'`. */
export async function GET(request: Request): Promise<Response> {
  const { text } = await handoverOfBuild()
  // Next prerenders a route that doesn't read its request.
  if (text === undefined) return fileHandler(await sourceOfBuild())(request)
  const headers = { 'content-type': 'text/plain; charset=utf-8', 'cache-control': 'public, max-age=0, must-revalidate' }
  return new Response(text, { headers })
}

// By this, withRobots knows the route as ours.
GET.isConstantRoute = true

/** Has Next try to prerender the route. */
export const generateStaticParams = (): object[] => [{}]

/** The Pages Router's route: `export { default } from 'robotsmith/next/route'`. */
export default async function apiRoute(request: IncomingMessage, response: ServerResponse): Promise<void> {
  sendReply(response, await replyForFile(await sourceOfBuild(), readNodeRequest(request)))
}

/**
 * The `GET` of `app/robots.txt/route.ts`, for a config that has to run on the server: one that goes by the
 * request's host, or by variables that are set only as the server starts.
 *
 * @example
 * export const GET = createRoute(config)
 */
export function createRoute(config: ConfigInput, options: HandlerOptions = {}): Handler {
  // withRobots looks at this count, since the user may wrap the handler.
  shared.robotsmithRoutesMade = (shared.robotsmithRoutesMade ?? 0) + 1
  let handler: Handler | undefined
  return async (request) => {
    const handover = await handoverOfBuild()
    if (handover.text !== undefined) return GET(request)
    const settings = { envBeforeDotenv: envBeforeDotenv(), ...options }
    handler ??= fileHandler(fromConfig(config, settings, handover), options.trustProxy)
    return handler(request)
  }
}
