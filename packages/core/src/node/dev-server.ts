import type { IncomingMessage, ServerResponse } from 'node:http'
import { hostName } from '../config/domains.js'
import type { Diagnostic } from '../diagnostics/diagnostic.js'
import { RobotsError } from '../diagnostics/error.js'
import { knownName } from '../environment/detect.js'
import { PRODUCTION } from '../environment/evidence.js'
import { makeFile } from '../generate/file.js'
import { environmentOf, generate } from '../generate/generate.js'
import { basePath } from '../generate/sitemaps.js'
import { isLoopback } from '../protocol/encoding.js'
import { type Preview, previewer } from './dev-preview.js'
import type { Project } from './project.js'

export type Middleware = (request: IncomingMessage, response: ServerResponse, next: (error?: unknown) => void) => void

export interface DevServer {
  middleware: Middleware
  /** Reads the config once, so that its mistakes show at start-up. */
  start(): Promise<unknown>
}

export function createDevServer(project: Project, owners: () => Diagnostic[] = () => []): DevServer {
  const preview = previewer(project, owners)
  const isAt = (path: string, name: string): boolean => path === `/${name}` || path === basePath(project.base) + name

  const middleware: Middleware = (request, response, next) => {
    const [path = '', ...query] = (request.url ?? '').split('?')
    if (!isAt(path, 'robots.txt')) return next()
    const reply = isLocal(request)
      ? preview().then((current) => fileReply(current, new URLSearchParams(query.join('?'))))
      : Promise.resolve(textReply(generate({}, { environment: 'development', env: {} }).text))
    reply
      .then(async (given) => {
        response.writeHead(given.status, Object.fromEntries(given.headers)).end(await given.text())
      })
      .catch(next)
  }
  return { middleware, start: preview }
}

/** A tunnel shows in `Host`, or, where it rewrites that, in the headers that it adds. */
function isLocal({ headers }: IncomingMessage): boolean {
  const forwarded = [...(headers.forwarded ?? '').matchAll(/host="?([^;,"]+)/gi)].map(([, host]) => host)
  const hosts = [headers.host, ...(headers['x-forwarded-host']?.toString().split(',') ?? []), ...forwarded]
  return hosts.every((host) => isLoopback(hostName(host ?? '') ?? ''))
}

function fileReply({ generated, errors }: Preview, query: URLSearchParams): Response {
  if (!generated) return textReply(`${new RobotsError(errors).message}\n`, 503)
  try {
    const name = knownName(query.get('env') || PRODUCTION, 'The environment', generated.config)
    return textReply(makeFile(environmentOf(generated.config, name), generated.facts).text)
  } catch (error) {
    if (!(error instanceof RobotsError)) throw error
    return textReply(`${error.message}\n`, 400)
  }
}

function textReply(text: string, status = 200): Response {
  const headers = {
    'content-type': 'text/plain; charset=utf-8',
    'cache-control': 'no-store',
    'x-content-type-options': 'nosniff',
  }
  return new Response(text, { status, headers })
}
