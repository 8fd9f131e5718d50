import type { IncomingMessage, ServerResponse } from 'node:http'
import onHeaders from 'on-headers'
import type { ConfigInput } from '../../config/types.js'
import { headerValue, type IndexingRule, joinedTags } from '../../protocol/indexing.js'
import { readNodeRequest, sendReply } from '../../runtime/node-http.js'
import { type MiddlewareOptions, requestDecider } from '../../serve/middleware.js'

export type NodeMiddleware = (request: IncomingMessage, response: ServerResponse, next: (error?: never) => void) => void

/**
 * `createMiddleware`, for Express, Connect, Fastify and `node:http`.
 *
 * @example
 * app.use(createNodeMiddleware(config))
 * @throws RobotsError for a mistake in `enforce`.
 */
export function createNodeMiddleware(config: ConfigInput, options: MiddlewareOptions = {}): NodeMiddleware {
  const decide = requestDecider(config, options)
  return (request, response, next) => {
    void decide(readNodeRequest(request, options.trustProxy)).then((decision) => {
      if (!Array.isArray(decision)) return sendReply(response, decision)
      addRules(response, decision)
      next()
    })
  }
}

/** Adds them as the headers are sent, so that the site's own `X-Robots-Tag` joins them and doesn't replace them. */
export function addRules(response: ServerResponse, rules: IndexingRule[]): void {
  if (rules.length === 0) return
  onHeaders(response, () => {
    response.setHeader(
      'X-Robots-Tag',
      headerValue(rules, joinedTags([response.getHeader('x-robots-tag') ?? []].flat())),
    )
  })
  // on-headers would lose the headers that follow an undefined status text.
  const writeHead = response.writeHead as (...args: unknown[]) => ServerResponse
  response.writeHead = (...args: unknown[]) =>
    writeHead.apply(
      response,
      args.filter((each) => each != null),
    )
}
