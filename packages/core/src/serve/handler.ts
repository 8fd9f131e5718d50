import type { ConfigInput } from '../config/types.js'
import type { Environment } from '../config/validate.js'
import { applySeverities, type Diagnostic, finding } from '../diagnostics/diagnostic.js'
import { RobotsError, stopOnErrors } from '../diagnostics/error.js'
import { formatDiagnostic } from '../diagnostics/format.js'
import { quote } from '../diagnostics/text.js'
import { PRODUCTION } from '../environment/evidence.js'
import { checkedFile, environmentOf } from '../generate/generate.js'
import { noindexFingerprint } from '../generate/noindex.js'
import { type Body, bodyOf, fileResponse, methodNotAllowed, unavailable } from './http.js'
import { type HandlerOptions, type Handover, hostOf, type Resolved, resolver } from './resolver.js'

export type Handler = (request: Request) => Promise<Response>

/**
 * Serves robots.txt for the environment of each request, on any server that has `Request` and `Response`.
 *
 * @example
 * const robots = createHandler(config)
 * app.get('/robots.txt', (c) => robots(c.req.raw))
 */
export function createHandler(config: ConfigInput, options: HandlerOptions = {}): Handler {
  return handlerAfterBuild(config, options, {})
}

export function handlerAfterBuild(config: ConfigInput, options: HandlerOptions, build: Handover): Handler {
  const resolve = resolver(config, options, build)
  // An object config has the same environments for every request. Those of a function are dropped with it.
  const bodies = new WeakMap<Environment, Body>()
  let hasWarned = false

  return async (request) => {
    if (request.method !== 'GET' && request.method !== 'HEAD') return methodNotAllowed()
    // Outside the try: reading a request is how Next learns, by an exception, that a route is dynamic.
    const host = build.isStatic ? undefined : hostOf(request, options)
    try {
      const resolved = await resolve(host)
      const { environment, facts } = resolved
      const undelivered = undeliveredNoindex(resolved, build, options)
      // Such a file lets search engines in. Any other is right as it stands.
      if (environment.access === 'noindex') stopOnErrors(undelivered)
      if (undelivered[0] && !hasWarned) console.error(`[robotsmith] ${formatDiagnostic(undelivered[0])}`)
      hasWarned ||= undelivered.length > 0

      let body = bodies.get(environment)
      if (!body) {
        const { file, diagnostics } = checkedFile(environment, facts)
        stopOnErrors(diagnostics)
        body = await bodyOf(file.text)
        bodies.set(environment, body)
      }
      return fileResponse(request, body, options.trustProxy)
    } catch (error) {
      logFailure(error)
      return unavailable(request)
    }
  }
}

export function logFailure(error: unknown): void {
  console.error('[robotsmith]', error instanceof RobotsError ? error.message : error)
}

function undeliveredNoindex(
  { config, environment, isByDomain }: Resolved,
  build: Handover,
  options: HandlerOptions,
): Diagnostic[] {
  // The build fixed each listed domain's own, and that holds as long as production's is what it was.
  const compared = isByDomain && !options.trustProxy ? environmentOf(config, PRODUCTION) : environment
  const isDelivered =
    typeof build.noindex === 'number'
      ? noindexFingerprint(compared) === build.noindex
      : build.noindex || !environment.noindex?.length
  if (isDelivered) return []
  const message = `The noindex of ${quote(environment.name)} doesn't reach this server's pages.`
  const hint = "Send X-Robots-Tag: noindex from your server, then set lint: { 'noindex-undelivered': 'off' }."
  return applySeverities([finding('noindex-undelivered', message, hint)], environment.lint ?? {})
}
