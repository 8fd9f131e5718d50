import type { IncomingMessage, ServerResponse } from 'node:http'
import type { ConfigInput } from '@robotsmith/core/config'
import { headerValue, type IndexingRule, joinedTags } from '@robotsmith/core/protocol'
import { readNodeRequest, sendReply } from '@robotsmith/core/runtime'
import { type MiddlewareOptions, requestDecider } from '@robotsmith/core/serve'
import onHeaders from 'on-headers'

export type NodeMiddleware = (request: IncomingMessage, response: ServerResponse, next: (error?: never) => void) => void

/**
 * `createMiddleware`, for Express, Connect, Fastify and `node:http`.
 *
 * @example
 * app.use(createNodeMiddleware(config))
 * @throws RobotsError for a mistake in a config object or in `enforce`.
 */
export function createNodeMiddleware(config: ConfigInput, options: MiddlewareOptions = {}): NodeMiddleware {
  const decide = requestDecider(config, options)
  return (request, response, next) => {
    void decide(readNodeRequest(request, options.trustProxy)).then((decision) => {
      // The host may have answered while the config ran, as on a timeout. Node throws at a second answer.
      if (!Array.isArray(decision)) return response.headersSent || sendReply(response, decision)
      if (response.writableEnded) return
      addRules(response, decision)
      next()
    })
  }
}

/** Adds them as the headers are sent, so that the site's own `X-Robots-Tag` joins them and doesn't replace them. */
export function addRules(response: ServerResponse, rules: IndexingRule[]): void {
  if (rules.length === 0) return
  onHeaders(response, () => {
    const own = joinedTags([response.getHeader('x-robots-tag') ?? []].flat())
    response.setHeader('X-Robots-Tag', headerValue(rules, own))
  })
  // on-headers loses the headers after an undefined status text, and a repeated Set-Cookie unless the list is flat.
  const { writeHead } = response
  response.writeHead = (status: number, ...rest: unknown[]) =>
    Reflect.apply(writeHead, response, [status, ...rest.filter(Boolean).map(asFlatList)])
}

function asFlatList(given: unknown): unknown {
  if (typeof given === 'string') return given
  const list = Array.isArray(given) ? given : Object.entries(given as object)
  return Array.isArray(list[0]) ? list.flat() : list
}
